import { listed, plural } from "@agent-card-lint/core";

/** No item of a report takes fewer bytes, so no more than this allows are ever tried. */
const SHORTEST_ITEM = 20;
const SHRINK = 0.8;

/** Limits how much of each list goes into a report, and remembers what was cut. */
export class SizeLimit {
  readonly #cut: string[] = [];

  private constructor(
    readonly mostItems: number,
    private largeBytesLeft: number,
  ) {}

  /** Renders the blocks with ever smaller limits until they fit. GitHub drops a report that is too large. */
  static fit(maxBytes: number, render: (limit: SizeLimit) => string[]): string {
    let [mostItems, largeBytes] = [Math.floor(maxBytes / SHORTEST_ITEM), maxBytes / 2];
    for (;;) {
      const limit = new SizeLimit(mostItems, largeBytes);
      const blocks = render(limit).filter(Boolean);
      if (limit.#cut.length > 0) {
        blocks.push(`**Cut to fit GitHub's size limit:** ${listed(limit.#cut)}. The CLI lists them with \`--all\`.`);
      }
      const report = `${blocks.join("\n\n")}\n`;
      if (Buffer.byteLength(report) <= maxBytes || mostItems === 0) return report;
      if (largeBytes > 0) largeBytes = 0;
      else mostItems = Math.floor(mostItems * SHRINK);
    }
  }

  /** The first items of a list, which should have the worst first. `share` gives a list more room than others. */
  take<T>(noun: string, items: readonly T[], share = 1): T[] {
    return this.#keep(noun, items, items.slice(0, this.mostItems * share));
  }

  /** The texts that there is room for. They are the first thing to go. */
  takeLarge(noun: string, texts: readonly string[]): string[] {
    const kept = texts.filter((text) => {
      const fits = Buffer.byteLength(text) <= this.largeBytesLeft;
      if (fits) this.largeBytesLeft -= Buffer.byteLength(text);
      return fits;
    });
    return this.#keep(noun, texts, kept);
  }

  #keep<T>(noun: string, items: readonly T[], kept: T[]): T[] {
    if (kept.length < items.length) this.#cut.push(plural(items.length - kept.length, noun));
    return kept;
  }
}
