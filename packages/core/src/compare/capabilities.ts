import type { Located } from "../json/located.ts";
import { CAPABILITY_FLAGS } from "../spec/vocabulary.ts";
import { knows, siteOf, type ComparisonContext, type Side } from "./context.ts";
import { compareDetails, fieldsBesides } from "./details.ts";
import { isOn } from "./values.ts";

function flagOf({ root, capabilities }: Side, name: string): Located | undefined {
  const flag = capabilities?.member(name);
  if (name !== "extendedAgentCard" || (flag && flag.value !== null)) return flag;
  return root.field("supportsAuthenticatedExtendedCard") ?? root.field("supportsExtendedAgentCard");
}

const placesOf = (name: string): string[] => [
  `/capabilities/${name}`,
  ...(name === "extendedAgentCard" ? ["/supportsAuthenticatedExtendedCard", "/supportsExtendedAgentCard"] : []),
];

function compareFlag({ before, after, report }: ComparisonContext, name: string): void {
  const [old, current] = [flagOf(before, name), flagOf(after, name)];
  if (isOn(old) === isOn(current)) return;
  const common = { data: { name }, ...siteOf(old, current, (after.capabilities ?? after.root).node) };
  if (isOn(current)) report({ id: "capability-added", message: `Capability "{{name}}" is now on.`, ...common });
  else {
    const message = `Capability "{{name}}" is now off. Clients that use it will get an error.`;
    const isInDoubt = !(current ? knows(after, ["."], current) : knows(after, placesOf(name)));
    report({ id: "capability-removed", message, isInDoubt, ...common });
  }
}

export function compareCapabilities(context: ComparisonContext): void {
  for (const name of CAPABILITY_FLAGS) compareFlag(context, name);
  const details = fieldsBesides("capabilities", ["extensions"]).filter((name) => !CAPABILITY_FLAGS.includes(name));
  compareDetails(context, "the capabilities", [context.before.capabilities, context.after.capabilities], details);
}
