import type { CardContext } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { fold } from "../../text/words.ts";

/** The pointers of the values that have an error, or hold one. */
function pointersWithErrors(errorsAt: readonly Located[]): Set<string> {
  const pointers = new Set<string>();
  for (const at of errorsAt)
    for (let node: Located | undefined = at; node; node = node.parent) pointers.add(node.pointer);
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
export function hasEarlierError({ earlierErrors }: Pick<CardContext, "earlierErrors">): (node: Located) => boolean {
  const pointers = pointersWithErrors(earlierErrors);
  // The error for a version at the top level also stands for the interfaces that lack one.
  const isVersionMisplaced = pointers.has("/protocolVersion");
  return (node) => pointers.has(wholeValueAt(node).pointer) || (isVersionMisplaced && isInterfaceWithoutVersion(node));
}
