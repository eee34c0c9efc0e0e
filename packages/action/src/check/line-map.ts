import { JsonDocument, LINE_END, type Position } from "@agent-card-lint/core";
import { diffArrays } from "diff";

/** The search for a minimal diff is quadratic in the number of changed lines. */
const MOST_CHANGED_LINES = 2000;

export type Relocate = (position: Position) => Position;

/** Moves positions from one version of a text to another. A line that the other lacks goes to what replaces it, or else to the one before. */
function relocator(from: string, to: string): Relocate {
  const parts = diffArrays(from.split(LINE_END), to.split(LINE_END), { maxEditLength: MOST_CHANGED_LINES }) ?? [];
  const targets: { line: number; isSame: boolean }[] = [];
  let line = 0;
  for (const [index, { added, removed, count }] of parts.entries()) {
    const next = parts[index + 1];
    const replacing = removed && next?.added ? next.count : 0;
    for (let done = 0; done < count; done++) {
      if (!removed) line++;
      if (!added) targets.push({ line: Math.max(1, line + Math.min(done + 1, replacing)), isSame: !removed });
    }
  }
  return (position) => {
    const [start, end] = [targets[position.line - 1], targets[position.endLine - 1]];
    const line = start?.line ?? 1;
    if (!start?.isSame || !end?.isSame) return { line, column: 1, endLine: line, endColumn: 1 };
    return { line, column: position.column, endLine: end.line, endColumn: position.endColumn };
  };
}

/** Positions stay where a version is lacking, or both are the same. */
export function relocatorBetween(from: Uint8Array | undefined, to: Uint8Array | undefined): Relocate {
  if (!from || !to || Buffer.compare(from, to) === 0) return (position) => position;
  return relocator(new JsonDocument(from).text, new JsonDocument(to).text);
}
