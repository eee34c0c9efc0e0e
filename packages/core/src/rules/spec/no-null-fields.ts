import { defineRule } from "../../contract/rule.ts";
import { remove } from "../../edit/edits.ts";
import { shapeOf } from "../../model/shape.ts";

/** So many nulls come from a serialiser, and not from a person. */
const SERIALISED = 3;

const NULL = `"{{key}}" is null, which means unset and which schema validators refuse. Leave the field out.`;

export const noNullFields = defineRule({
  name: "no-null-fields",
  severity: "warning",
  summary: "Disallow null in an optional field.",
  why: "Null means the same as leaving the field out, and schema validators refuse it. The fix removes the field. An entry of a map is not a field, and `params` and `header` may hold anything.",
  spec: "5.7",
  repair: "fix",
  messages: {
    null: NULL,
    serialised: `${NULL} If the .NET SDK serves this card, set DefaultIgnoreCondition to WhenWritingNull in ConfigureHttpJsonOptions.`,
  },
  examples: { bad: { iconUrl: null }, good: { iconUrl: "https://example.com/parcel.png" } },
  check({ card, report }) {
    const { nulls } = shapeOf(card);
    const messageId = nulls.length >= SERIALISED ? "serialised" : "null";
    for (const at of nulls) report({ messageId, data: { key: at.name }, at, fix: [remove(at)] });
  },
});
