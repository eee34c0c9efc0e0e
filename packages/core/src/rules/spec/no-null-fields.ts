import { defineRule } from "../../contract/rule.ts";
import { remove } from "../../edit/edits.ts";
import { shapeOf } from "../../model/shape.ts";

export const noNullFields = defineRule({
  name: "no-null-fields",
  severity: "warning",
  summary: "Disallow null in an optional field.",
  why: "Null means the same as leaving the field out, and schema validators refuse it. The fix removes the field. An entry of a map is not a field, and `params` and `header` may hold anything.",
  spec: "5.7",
  repair: "fix",
  messages: { null: `"{{key}}" is null, which means unset and which schema validators refuse. Leave the field out.` },
  examples: { bad: { iconUrl: null }, good: { iconUrl: "https://example.com/parcel.png" } },
  check({ card, report }) {
    for (const at of shapeOf(card).nulls) report({ messageId: "null", data: { key: at.name }, at, fix: [remove(at)] });
  },
});
