import type { Located } from "../json/located.ts";
import { shapeOf } from "../model/shape.ts";
import type { FieldType } from "../spec/fields.ts";
import { knows, type ComparisonContext, type Side } from "./context.ts";
import { fingerprint } from "./values.ts";

/** Whether a value of the wrong type stands in place of objects. Requirements are left to `security/`. */
function hidesObjects(type: FieldType): boolean {
  if (typeof type === "string") return false;
  if ("object" in type) return type.object !== "requirement" && type.object !== "scopeList";
  return hidesObjects("list" in type ? type.list : type.map);
}

/** The values that stand where skills, interfaces and the like should, and that the model therefore leaves out. */
function unreadValuesOf(side: Side): Map<string, { node: Located; name: string }> {
  const unread = shapeOf(side).wrongTypes.filter(
    ({ node, expected }) => hidesObjects(expected) && knows(side, ["."], node),
  );
  return new Map(unread.map((fault) => [`${fault.name} ${fingerprint(fault.node.value)}`, fault]));
}

/** Reports a change in a value that the model leaves out, such as `"skills": "tides"`. */
export function compareMalformed({ before, after, report }: ComparisonContext): void {
  const [old, current] = [unreadValuesOf(before), unreadValuesOf(after)];
  const reported = new Set<string>();
  const reportUnmatched = (values: typeof old, others: typeof old, side: string, near?: Located) => {
    for (const [key, { node, name }] of values) {
      if (others.has(key) || reported.has(name)) continue;
      reported.add(name);
      const message = `"{{name}}" changed, and is malformed in the {{side}} card. Check by hand what callers lose.`;
      report({ id: "effect-unknown", message, data: { name, side }, at: node, near });
    }
  };
  reportUnmatched(current, old, "new");
  reportUnmatched(old, current, "old", after.root.node);
}
