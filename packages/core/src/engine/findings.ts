import type { DetailedFinding } from "../contract/detailed-finding.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Place, TextFile } from "../contract/place.ts";
import type { Located } from "../json/located.ts";
import { positionsIn, type Position, type Range } from "../json/range.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { formatMessage, safeText, type Conceal } from "../text/message.ts";
import { concealerForCard } from "../unknowns/secrets.ts";
import type { Repairs } from "./repairs.ts";
import type { Reported } from "./run-rules.ts";

/** Gives the problems of one file their words and positions. All card text is made safe to print here. */
export class FindingWriter {
  readonly #positions = new Map<TextFile, (range: Range) => Position>();
  readonly #concealers = new Map<string, Conceal>();

  constructor(private readonly linted: TextFile) {}

  /** A problem without a card is about the file, and has a place. */
  write(source: CardSource | undefined, { rule, severity, problem }: Reported, repairs: Repairs): DetailedFinding {
    const { messageId, data = {}, at, mark } = problem;
    const { fix, suggestions, heldBack } = repairs;
    const place = problem.place ?? source?.placeOf(at, mark) ?? { file: this.linted, range: [0, 0] };
    const conceal = this.#concealerFor(source, place);
    const wording = formatMessage(rule.messages[messageId] ?? messageId, data, conceal);
    // A problem that is about code alone has the author's own names already.
    const respelled = (problem.place && !at ? undefined : source?.respell?.(wording.message, at)) ?? wording.message;
    const note = at && source?.noteOn?.(at);
    const message = note === undefined ? respelled : `${respelled} ${note}`;
    const isImported = place.file !== this.linted;
    const afterFix = fix && rule.afterFix?.[messageId];
    return {
      rule: rule.name,
      severity,
      ...wording,
      message,
      kind: messageId,
      messageId: message === wording.message ? messageId : undefined,
      pointer: conceal(at?.pointer ?? ""),
      ...this.#positionOf(isImported && source ? this.#nearestInLinted(source, at) : place),
      fix,
      fixable: fix !== undefined,
      suggestions: suggestions.map((offer) => ({ ...offer, description: safeText(offer.description, conceal) })),
      ...(heldBack && { heldBack }),
      ...(afterFix && { afterFix }),
      ...(isImported && { imported: { file: place.file, position: this.#positionOf(place) } }),
    };
  }

  /** The key through which an imported value enters the card. */
  #nearestInLinted(source: CardSource, at: Located | undefined): Place {
    const places = at?.trail.map((node) => source.placeOf(node, "key")) ?? [];
    return places.findLast(({ file }) => file === this.linted) ?? source.placeOf(undefined);
  }

  #positionOf({ file, range }: Place): Position {
    const positionOf = this.#positions.get(file) ?? positionsIn(file.text);
    this.#positions.set(file, positionOf);
    return positionOf(range);
  }

  /** A secret may show as one in the card as it is served, or only in the code that writes it. */
  #concealerFor(source: CardSource | undefined, { file }: Place): Conceal {
    const inFile = this.#concealerOf(file.text);
    return source?.unknowns ? (quote) => inFile(concealerForCard(source)(quote)) : inFile;
  }

  #concealerOf(text: string): Conceal {
    const conceal = this.#concealers.get(text) ?? concealerFor({ text });
    this.#concealers.set(text, conceal);
    return conceal;
  }
}
