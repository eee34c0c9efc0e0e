import { defineRule } from "../../contract/rule.ts";
import { remove, rename } from "../../edit/edits.ts";
import { isEmpty, isSameJson } from "../../json/value.ts";
import { findPythonLoader, isPythonSpelling } from "../../migrate/python-loader.ts";
import type { Card } from "../../model/card.ts";
import { shapeOf } from "../../model/shape.ts";
import { reportsObservations } from "../support/observations.ts";

/** The JavaScript client reads `security` only on a card in which it finds no `supportedInterfaces`. */
const hasOnlyOldSecurity = ({ oldInterfaces, securities }: Card): boolean =>
  oldInterfaces.length > 0 &&
  securities.some(({ old, current }) => old && !isEmpty(old.node.value) && !current?.requirements.length);

const IN_CODE = {
  refusedSpelling: `"{{key}}" must be spelled "{{name}}": {{sdk}} raises ValueError on any other spelling.`,
  droppedSpelling: `"{{key}}" must be spelled "{{name}}": {{sdk}} does not read any other spelling.`,
};

export const fieldCasing = defineRule({
  name: "field-casing",
  severity: "error",
  summary: "Require the specification's keys in camelCase.",
  why: "Each client accepts different spellings, and silently skips the others: Go and JavaScript ignore snake_case, Python ignores PascalCase. The fix renames the key, or removes it where the right spelling holds the same value. Map keys, `params` and `header` are yours to spell.\n\nThe Python SDK 0.3 loads a JSON card in snake_case and serves it in camelCase. In a project on that SDK, such a key gets only a [no-unknown-fields](no-unknown-fields.md) warning.",
  spec: "5.5",
  repair: "fix",
  messages: {
    ...IN_CODE,
    respelled: `"{{key}}" must be spelled "{{name}}". Several clients skip any other spelling, and the field with it.`,
    waits: `"{{key}}" must be spelled "{{name}}". Add "securityRequirements" first: a client that finds the interfaces ignores "security", and calls without credentials.`,
    repeated: `"{{key}}" repeats "{{other}}" in another spelling, and some clients refuse a field that is set twice. Remove it.`,
    conflict: `"{{key}}" and "{{other}}" are one field with two different values, so clients will disagree. Keep the right value under "{{name}}".`,
  },
  examples: {
    bad: { capabilities: { push_notifications: true } },
    good: { capabilities: { pushNotifications: true } },
  },
  assumes: { repeated: ["./**"], conflict: ["../**"] },
  check(context) {
    const { card, unknowns, report } = context;
    for (const respelled of shapeOf(card).respelled) {
      if (!unknowns && isPythonSpelling(respelled) && findPythonLoader(context)) continue;
      const { entity, member, name } = respelled;
      const other = entity.member(name) ?? member;
      const problem = { at: member, mark: "key", data: { key: member.name, name, other: other.name } } as const;
      if (other.key === member.key) {
        const waits = name === "supportedInterfaces" && hasOnlyOldSecurity(card);
        report({
          ...problem,
          ...(waits ? { messageId: "waits" } : { messageId: "respelled", fix: [rename(member, name)] }),
        });
      } else if (isSameJson(other.value, member.value))
        report({ ...problem, messageId: "repeated", fix: [remove(member)] });
      else report({ ...problem, messageId: "conflict" });
    }
  },
  checkCode: reportsObservations(IN_CODE),
});
