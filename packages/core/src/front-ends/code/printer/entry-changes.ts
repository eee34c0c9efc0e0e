import type { Insertion, TextEdit } from "../../../edit/edits.ts";
import type { Located } from "../../../json/located.ts";
import { contains, type Range } from "../../../json/range.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { Value } from "../values.ts";
import { editEntries, replaceEntries, type Writer } from "./entries.ts";
import { Unprintable, type Repair } from "./repair.ts";
import { writeKey, writeValue } from "./write-value.ts";

function writeEntry(
  repair: Repair,
  container: Value,
  { into, key, value }: Insertion,
  indent: string | undefined,
): string {
  const text = writeValue(repair, value, into, indent, repair.style);
  if (key === undefined || container.kind !== "object") return text;
  const { keyForm } = container;
  return (
    writeKey(container, key, { ...repair.style, keyForm }) +
    (repair.style.literals.assignment ?? (keyForm === "keyword" ? "=" : ": ")) +
    text
  );
}

/** Removes entries of one list or object, and adds others. */
export function printEntryChanges(
  repair: Repair,
  at: Located,
  removed: Located[],
  insertions: Insertion[],
): TextEdit[] {
  const { card, code } = repair;
  const container = repair.editable(at);
  const brackets = "isOpen" in container ? container.brackets : undefined;
  const demanded = container.kind === "object" ? (container.demandedKeys ?? []) : [];
  if (!brackets || removed.some(({ name }) => demanded.includes(name))) throw new Unprintable("form");
  const rangeOf = (entry: Located): Range => {
    const whole = card.entryAt(entry).ranges?.whole;
    if (!whole || !contains(brackets, whole)) throw new Unprintable("form");
    return whole;
  };
  const writerOf = (insertion: Insertion) => (indent?: string) => writeEntry(repair, container, insertion, indent);

  for (const entry of removed) repair.rangesOf(entry);
  for (const { key } of insertions) if (key !== undefined) repair.addKey(container, key);
  const gone = removed.map(rangeOf);
  repair.dropped.push(...gone);
  const isCall = container.kind === "list" && code.text[brackets[0]] === "(";
  // Two fixes that are each right could together leave a comma last in `List.of(a, b)`, so each spans all of it.
  const span = isCall ? brackets.map((offset): TextEdit => ({ range: [offset, offset], text: "" })) : [];
  const removedKeys = new Set(removed.map(({ key }) => key));
  const kept = (at.isList() ? at.elements : at.members).filter(
    (entry) => !removedKeys.has(entry.key) && card.entryAt(entry).ranges,
  );
  const lastKept = kept.at(-1);
  if (!lastKept && insertions.length > 0) {
    return [...replaceEntries(code, brackets, gone, insertions.map(writerOf)), ...span];
  }

  const anchorOf = ({ after }: Insertion) => kept.find(({ key }) => key === after?.key) ?? lastKept;
  const added = [...groupBy(insertions, anchorOf)].flatMap(([anchor, group]): [Range, Writer[]][] =>
    anchor ? [[rangeOf(anchor), group.map(writerOf)]] : [],
  );
  return [...editEntries(code, gone, added), ...span];
}
