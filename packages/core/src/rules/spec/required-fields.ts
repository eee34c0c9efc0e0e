import { defineRule } from "../../contract/rule.ts";
import { rename, suggest } from "../../edit/edits.ts";
import type { Entity } from "../../model/entity.ts";
import { shapeOf } from "../../model/shape.ts";
import { fieldsOf } from "../../spec/vocabulary.ts";
import { nounFor } from "../support/nouns.ts";

const OLD_DESCRIPTIONS: Record<string, string> = {
  url: "Where v0.3 clients call the agent.",
  protocolVersion: "The A2A version that the agent speaks.",
  transport: "JSONRPC, GRPC or HTTP+JSON.",
  in: "Where a request carries the key.",
  type: "The kind of scheme, as v0.3 clients read it.",
};

function purposeOf({ kind }: Entity, name: string): string {
  const description = fieldsOf(kind)[name]?.description ?? OLD_DESCRIPTIONS[name] ?? "";
  return description.replace(/^[A-Z](?=[a-z ])/, (initial) => initial.toLowerCase()).replace(/\.$/, "");
}

export const requiredFields = defineRule({
  name: "required-fields",
  severity: "error",
  summary: "Require every field that the specification requires, and at least one interface.",
  why: "Strict clients, the .NET one among them, refuse a card that lacks a required field. Null and blank text count as missing. Where a misspelling or a synonym stands in the field's place, the finding names it and suggests the rename. No value is ever made up.",
  spec: "5.7",
  repair: "suggest",
  messages: {
    missing: `The {{object}} has no "{{name}}", which is required, so strict clients refuse the card. Add it: {{purpose}}.`,
    unset: `The {{object}}'s "{{name}}" is {{state}}, but it is required. Give it a value: {{purpose}}.`,
    misnamedKey: `The {{object}} has "{{key}}" where "{{name}}" is required, and clients do not read it. Rename it to "{{name}}".`,
    noSecurity: `v0.3 clients do not read "securityRequirements", and will call without credentials. Repeat the requirements in "security".`,
    noInterface: `The card lists no interface, so no client can call the agent. Add an entry with "url", "protocolBinding" and "protocolVersion" to "supportedInterfaces".`,
  },
  examples: {
    bad: { provider: { name: "Parcels Ltd", url: "https://example.com" } },
    good: { provider: { organization: "Parcels Ltd", url: "https://example.com" } },
  },
  check({ card, report }) {
    for (const { entity, name, member, misnamedKey } of shapeOf(card).missing) {
      const data = { object: nounFor(entity), name, purpose: purposeOf(entity, name) };
      if (misnamedKey) {
        const suggestions = [suggest(`Rename it to "${name}".`, rename(misnamedKey, name))];
        report({
          messageId: "misnamedKey",
          data: { ...data, key: misnamedKey.name },
          at: misnamedKey,
          mark: "key",
          suggestions,
        });
      } else if (name === "supportedInterfaces") {
        report({ messageId: "noInterface", at: member ?? entity.node, mark: "key" });
      } else if (name === "security") {
        report({ messageId: "noSecurity", at: member ?? entity.member("securityRequirements"), mark: "key" });
      } else if (member) {
        report({ messageId: "unset", data: { ...data, state: member.value === null ? "null" : "blank" }, at: member });
      } else {
        report({ messageId: "missing", data, at: entity.node, mark: "key" });
      }
    }
  },
});
