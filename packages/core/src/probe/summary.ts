import type { Analysis } from "../contract/analysis.ts";
import type { ProbedInterface, Probes } from "../contract/probe.ts";
import { positionsIn } from "../json/range.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { safeText } from "../text/message.ts";
import { listed } from "../text/words.ts";
import { checkCard } from "./check-card.ts";
import type { InterfaceResult } from "./result.ts";

/** Caps the summary, since a card can list thousands of interfaces. Findings still cover them all. */
const MOST_LISTED = 50;

function describeOutcome({ confirmed, notRefused, remarks, notProbed }: InterfaceResult): string {
  if (notProbed !== undefined) return "not probed";
  const clauses = [
    `confirmed ${listed(confirmed) || "nothing"}`,
    notRefused.length > 0 && `${listed(notRefused)}: the server accepted the request`,
    ...remarks,
  ];
  return clauses.filter(Boolean).join("; ");
}

/** What was confirmed of each interface in a file. Findings name only what is wrong or undecided. */
export function summariseProbes({ cards, file }: Analysis, probes: Probes): ProbedInterface[] {
  const positionOf = positionsIn(file.text);
  return cards.flatMap(({ card, source }) => {
    const conceal = concealerFor(source.document);
    const show = (text: string) => safeText(text, conceal);
    const results = card ? checkCard(card, source.unknowns, probes) : [];
    return results.slice(0, MOST_LISTED).map((result) => {
      const { declared, endpoint, confirmed, notRefused, notProbed } = result;
      const own = source.placeOf(declared.node, "key");
      // The interface may stand in an imported file.
      const { range } = own.file === file ? own : source.placeOf(undefined);
      // A query often holds a token.
      const url = endpoint?.url.replace(/[?#].*/, "?…");
      const name = endpoint ? `${endpoint.binding} ${endpoint.version} at ${url ?? ""}` : declared.node.pointer;
      return {
        pointer: conceal(declared.node.pointer),
        line: positionOf(range).line,
        ...(endpoint && { url: show(url ?? ""), binding: endpoint.binding, version: endpoint.version }),
        confirmed,
        notRefused,
        ...(notProbed !== undefined && { notProbed: show(notProbed) }),
        message: `${show(name) || "The card"}: ${describeOutcome(result)}.`,
      };
    });
  });
}
