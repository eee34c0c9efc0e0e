// The wording for what a run could not check.
import { listed, plural } from "../text/words.ts";
import type { FileReport } from "./report.ts";
import type { Tally } from "./tally.ts";

/** The root's pointer is empty. It is unknown where the card may gain keys. */
export const OPEN_CARD = "other fields may be added at run time";

function describePointers(unknown: readonly string[]): string {
  const values = unknown.filter((pointer) => pointer !== "");
  if (values.length === 0) return `Only what is written was checked: ${OPEN_CARD}.`;
  const open = values.length < unknown.length ? `; ${OPEN_CARD}` : "";
  return `${plural(values.length, "value")} unknown until run time, and not checked: ${listed(values)}${open}.`;
}

/** For each card in code that has unknown values, its line and a sentence that names them. */
export function describeUnknownValues({ cards = [] }: FileReport): { line: number; message: string }[] {
  return cards
    .filter(({ unknown }) => unknown.length > 0)
    .map(({ line, unknown, uncheckedClients }) => {
      const clients =
        uncheckedClients && ` To learn what ${listed([...uncheckedClients])} will make of the card, lint its URL.`;
      return { line, message: describePointers(unknown) + (clients ?? "") };
    });
}

/** One sentence for the unknown values of a whole run. */
export const countUnknownValues = ({ unknownValues, cardsWithUnknowns }: Tally): string =>
  `${plural(unknownValues, "value")} in ${plural(cardsWithUnknowns, "card")} unknown until run time, and not checked.`;
