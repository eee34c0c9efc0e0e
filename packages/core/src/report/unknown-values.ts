import { listed, plural } from "../text/words.ts";
import type { FileReport } from "./report.ts";

/** For each card in code that has unknown values, its line and a sentence that names them. */
export function describeUnknownValues({ cards = [] }: FileReport): { line: number; message: string }[] {
  return cards
    .filter(({ unknown }) => unknown.length > 0)
    .map(({ line, unknown }) => {
      const places = listed(unknown.map((pointer) => pointer || "further fields"));
      return { line, message: `${plural(unknown.length, "value")} unknown until run time, and not checked: ${places}.` };
    });
}
