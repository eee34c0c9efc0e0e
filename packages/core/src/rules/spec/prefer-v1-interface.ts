import { defineRule } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import { isBeforeV1, isV1 } from "../../model/interfaces.ts";
import { exampleInterface } from "../support/examples.ts";

const OLD = exampleInterface({ protocolVersion: "0.3" });

export const preferV1Interface = defineRule({
  name: "prefer-v1-interface",
  severity: "warning",
  summary: "Require a 1.x interface, listed before the 0.x ones of its binding.",
  why: "A migrated card still says which version its server speaks, and this rule is the reminder to upgrade the server. Once both versions are served, order matters: the .NET and Java clients take the first interface of a binding, and speak 1.0 to it whatever its version. The rule is off for the target `0.3`.",
  spec: "8.3",
  repair: "suggest",
  messages: {
    none: `No interface speaks A2A 1.x, so clients that only speak v1.0 cannot call the agent. Once the server speaks it, list an interface with "protocolVersion": "1.0" first.`,
    order: `This {{version}} interface comes before the 1.x one of its binding. The .NET and Java clients take the first and speak 1.0 to it, so list the 1.x interface first.`,
  },
  examples: {
    bad: { supportedInterfaces: [OLD, exampleInterface()] },
    good: { supportedInterfaces: [exampleInterface(), OLD] },
  },
  check({ card: { target, interfaces }, report }) {
    const [first] = interfaces;
    if (target === "0.3" || !first || (interfaces.length === 1 && isV1(first))) return;

    if (first.declaredVersion && interfaces.every((listed) => listed.version !== undefined && !isV1(listed))) {
      const at = first.declaredVersion;
      report({ messageId: "none", at, suggestions: [suggest(`The server speaks 1.0 here: say so.`, set(at, "1.0"))] });
    }
    const firstV1 = new Map(
      interfaces
        .filter(isV1)
        .toReversed()
        .map(({ binding, node }) => [binding, node]),
    );
    for (const listed of interfaces.filter(isBeforeV1)) {
      const { node, binding, version = "", declaredVersion } = listed;
      const later = binding === undefined ? undefined : firstV1.get(binding);
      if (!later || later.key < node.key) continue;
      const swap = suggest("Swap it with the 1.x interface.", set(node, later), set(later, node));
      report({ messageId: "order", data: { version }, at: declaredVersion, suggestions: [swap] });
    }
  },
});
