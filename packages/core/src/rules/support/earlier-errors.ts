import type { CardContext } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { fold } from "../../text/words.ts";

type Context = Pick<CardContext, "earlier" | "settings" | "file">;

/** The pointers of the values that have an error, or hold one. An ignored error or a warning would not stop the card. */
function pointersWithErrors({ earlier, settings, file }: Context): Set<string> {
  const errorRules = new Set(settings.rules.filter(({ severity }) => severity === "error").map(({ rule }) => rule));
  const pointers = new Set<string>();
  for (const { rule, problem } of earlier) {
    if (!errorRules.has(rule) || settings.ignoresFor(rule.name, file.path, problem.at).length > 0) continue;
    for (let node = problem.at; node; node = node.parent) pointers.add(node.pointer);
  }
  return pointers;
}

/** The rules judge a scheme, a v0.3 `security` and the scopes of a requirement each as one value. */
function wholeValueAt(node: Located): Located {
  const { trail } = node;
  const scheme = fold(trail[0]?.name ?? "") === "securityschemes" ? trail[1] : undefined;
  return scheme ?? trail.find(({ name, parent }) => name === "security" || parent?.name === "schemes") ?? node;
}

const isInterfaceWithoutVersion = (node: Located): boolean =>
  fold(node.parent?.name ?? "") === "supportedinterfaces" && !node.member("protocolVersion");

/** Makes a test of whether an earlier rule already has an error for a value. */
export function hasEarlierError(context: Context): (node: Located) => boolean {
  const pointers = pointersWithErrors(context);
  // The error for a version at the top level also stands for the interfaces that lack one.
  const isVersionMisplaced = pointers.has("/protocolVersion");
  return (node) => pointers.has(wholeValueAt(node).pointer) || (isVersionMisplaced && isInterfaceWithoutVersion(node));
}
