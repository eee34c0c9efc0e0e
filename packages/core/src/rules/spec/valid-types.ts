import { MAX_FINDINGS } from "../../contract/analysis.ts";
import { defineRule, type Problem } from "../../contract/rule.ts";
import { objectOf, set, suggest, type Fragment } from "../../edit/edits.ts";
import type { JsonDocument } from "../../json/document.ts";
import type { Located } from "../../json/located.ts";
import { describeType } from "../../json/value.ts";
import type { Card } from "../../model/card.ts";
import { isBlank } from "../../model/entity.ts";
import { shapeOf, type Shape } from "../../model/shape.ts";
import type { FieldType } from "../../spec/fields.ts";
import { kindOf, vocabularyOf } from "../../spec/vocabulary.ts";
import { exampleSentence } from "../support/sample-values.ts";

function describeExpected(type: FieldType): string {
  if (type === "boolean") return "true or false";
  if (type === "string" || type === "url") return "a string";
  if (type === "data" || "object" in type) return "an object";
  if ("map" in type) return "an object with a key for each name";
  return type.list === "string" ? "a list of strings" : "a list of objects";
}

type TypeRepair = Pick<Problem, "fix" | "suggestions">;

const NO_REPAIR: TypeRepair = {};

/** An object with none of an entry's fields is rather a map of entries. */
function fitsAsEntry(node: Located, entryType: FieldType): boolean {
  const kind = kindOf(entryType);
  if (!kind) return node.isString() && !isBlank(node);
  return node.members.some(({ name }) => kind === "requirement" || vocabularyOf(kind).fieldFor(name));
}

function repairList({ node, name }: Shape["wrongTypes"][number], entryType: FieldType): TypeRepair {
  if (!fitsAsEntry(node, entryType)) return {};
  const wrap = suggest("Make it the list's only entry.", set(node, [node]));
  if (!node.isString() || !/^tags$|Modes$/.test(name)) return { suggestions: [wrap] };
  if (!node.value.includes(",")) return { fix: wrap.edits };
  const entries = node.value.split(",").map((entry) => entry.trim());
  return { suggestions: [suggest("Split it at the commas.", set(node, entries)), wrap] };
}

/** The object that a bare name or a list of names stands for, as `"login"` does for a requirement of that scheme. */
function objectMeantBy(card: Card, { node, name, expected }: Shape["wrongTypes"][number]): Fragment | undefined {
  const items = node.isList() ? node.elements : [node];
  const names = items.flatMap((item) => (item.isString() && !isBlank(item) ? item.value : []));
  if (names.length === 0 || names.length < items.length) return undefined;
  if (name === "scopes") return objectOf(names.map((scope) => [scope, scope]));
  if (kindOf(expected) === "scopeList") return { list: names };
  if (!names.every((one) => card.root.field("securitySchemes")?.member(one))) return undefined;
  const schemes = objectOf(names.map((one) => [one, { list: [] }]));
  if (name === "schemes") return schemes;
  if (name !== "securityRequirements") return undefined;
  return kindOf(expected) ? { schemes } : [{ schemes }];
}

/** A type's name does not show the shape of an object. */
const holdsObjects = (type: FieldType): boolean =>
  typeof type === "object" && !("list" in type && type.list === "string");

function repair(fault: Shape["wrongTypes"][number], card: Card, document: JsonDocument): TypeRepair {
  const { node, name, expected } = fault;
  const meant = holdsObjects(expected) ? objectMeantBy(card, fault) : undefined;
  if (meant) return { suggestions: [suggest("Write it in that form.", set(node, meant))] };
  if (typeof expected === "object") return "list" in expected ? repairList(fault, expected.list) : {};
  if (expected === "boolean" && node.isString() && /^(true|false)$/i.test(node.value)) {
    return { fix: [set(node, node.value.toLowerCase() === "true")] };
  }
  if (expected !== "string" || typeof node.value !== "number") return {};
  // The spelling in the file, since the number 1.10 is the version "1.10".
  const quote = suggest("Put it in quotes.", set(node, document.tree.sourceOf(document.tree.valueOf(node))));
  return /^(version|protocolVersion)$/.test(name) ? { fix: quote.edits } : { suggestions: [quote] };
}

export const validTypes = defineRule({
  name: "valid-types",
  severity: "error",
  summary: "Require each field to have its JSON type.",
  why: `The Python, Go and .NET clients refuse the whole card over one value of the wrong type.

The fix turns \`"true"\` and \`"false"\` into booleans, a lone tag or mode into a list, and a version written as a number into a string with the same digits.`,
  spec: "4.4",
  repair: "fix",
  messages: {
    field: `"{{name}}" must be {{expected}}, not {{actual}}. Most clients refuse the whole card over it.{{example}}`,
    entry: `Each entry of "{{name}}" must be {{expected}}, not {{actual}}. Most clients refuse the whole card over it.{{example}}`,
  },
  examples: { bad: { capabilities: { streaming: "true" } }, good: { capabilities: { streaming: true } } },
  check({ card, document, report }) {
    let count = 0;
    for (const fault of shapeOf(card).wrongTypes) {
      const { node, name, expected, isEntry } = fault;
      // An entry gets at most a suggestion, and nobody sees those of the findings that a report leaves out.
      const isUnseen = ++count > MAX_FINDINGS && isEntry;
      const { fix, suggestions } = isUnseen ? NO_REPAIR : repair(fault, card, document);
      const example = !isUnseen && holdsObjects(expected) ? exampleSentence(card, "card", name) : "";
      report({
        messageId: isEntry ? "entry" : "field",
        data: { name, expected: describeExpected(expected), actual: describeType(node.value), example },
        at: node,
        fix,
        suggestions,
      });
    }
  },
});
