import { defineRule } from "../../contract/rule.ts";
import { remove, suggest } from "../../edit/edits.ts";
import { isEmpty, isSameJson } from "../../json/value.ts";
import type { AgentInterface } from "../../model/interfaces.ts";
import { findRepeats } from "../../util/repeats.ts";
import { exampleInterface } from "../support/examples.ts";

function identityOf({ url, declaredBinding, declaredVersion, tenant }: AgentInterface): string | undefined {
  if (!url || !declaredBinding || !declaredVersion) return undefined;
  return `${url.value}\0${declaredBinding.value}\0${declaredVersion.value}\0${tenant}`;
}

function addsNothing({ node, entity }: AgentInterface, first: AgentInterface): boolean {
  return node.members.every((member) => {
    const name = entity?.nameOf(member);
    if (name !== undefined && isEmpty(member.value)) return true;
    return isSameJson(member.value, (name ? first.entity?.member(name) : first.node.member(member.name))?.value);
  });
}

export const noDuplicateInterface = defineRule({
  name: "no-duplicate-interface",
  severity: "warning",
  summary: "Disallow two interfaces with the same URL, binding, version and tenant.",
  why: "A repeated interface adds nothing, and is often a copy that was meant to be edited. The fix removes it, unless it has a key that would be lost.",
  spec: "8.3",
  repair: "fix",
  messages: {
    duplicate:
      "This interface repeats the one at {{first}}, so it offers clients nothing new. Remove it, or correct it.",
  },
  examples: {
    bad: { supportedInterfaces: [exampleInterface(), exampleInterface()] },
    good: { supportedInterfaces: [exampleInterface(), exampleInterface({ protocolBinding: "HTTP+JSON" })] },
  },
  assumes: ["./**", "../*/tenant"],
  check({ card, report }) {
    for (const { repeat, first } of findRepeats(card.interfaces, identityOf)) {
      const removal = suggest("Remove it, with its other keys.", remove(repeat.node));
      const repair = addsNothing(repeat, first) ? { fix: removal.edits } : { suggestions: [removal] };
      report({ messageId: "duplicate", data: { first: first.node.pointer }, at: repeat.node, ...repair });
    }
  },
});
