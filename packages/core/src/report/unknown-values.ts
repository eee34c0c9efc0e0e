import { listed, plural } from "../text/words.ts";
import type { FileReport } from "./report.ts";

/** For each card in code that has unknown values, its line and a sentence that names them. */
export function describeUnknownValues({ cards = [] }: FileReport): { line: number; message: string }[] {
  return cards
    .filter(({ unknown }) => unknown.length > 0)
    .map(({ line, unknown, uncheckedClients }) => {
      const places = listed(unknown.map((pointer) => pointer || "further fields"));
      const values = `${plural(unknown.length, "value")} unknown until run time, and not checked: ${places}.`;
      const clients =
        uncheckedClients && ` To learn what ${listed([...uncheckedClients])} will make of the card, lint its URL.`;
      return { line, message: values + (clients ?? "") };
    });
}
