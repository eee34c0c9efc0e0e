import { toSeverity } from "../config/settings.ts";
import type { CardSource } from "../contract/front-end.ts";
import type { Place, TextFile } from "../contract/place.ts";
import type { Settings } from "../contract/settings.ts";
import type { Located } from "../json/located.ts";
import { positionsIn, type Position, type Range } from "../json/range.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { formatMessage, type Conceal } from "../text/message.ts";
import { concealerForCard } from "../unknowns/secrets.ts";
import { BUMPS, CHANGE_KINDS, LEVELS, type Bump, type ChangeId, type ChangeLevel } from "./change-kinds.ts";
import type { Change, Comparison } from "./change.ts";
import type { Difference } from "./context.ts";
import type { CardPair } from "./pair-cards.ts";

const KINDS = new Map<string, (typeof CHANGE_KINDS)[number] & { rank: number }>(
  CHANGE_KINDS.map((kind, rank) => [kind.id, { ...kind, rank }]),
);

export function bumpFor(id: ChangeId, level: ChangeLevel, own?: Bump): Bump {
  return level === "breaking" ? "major" : (own ?? KINDS.get(id)?.bump ?? "minor");
}

function worstFirst(a: Change, b: Change): number {
  return (
    LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
    (KINDS.get(a.id)?.rank ?? 0) - (KINDS.get(b.id)?.rank ?? 0) ||
    (a.position?.line ?? 0) - (b.position?.line ?? 0)
  );
}

/** Turns differences into changes: applies the config, hides secrets and finds positions. */
export class ChangeList {
  readonly #changes: Change[] = [];
  #suppressed = 0;
  #concealers: Conceal[] | undefined;
  readonly #positions = new Map<TextFile, (range: Range) => Position>();

  constructor(
    private readonly pair: CardPair,
    private readonly settings: Settings,
  ) {}

  add(difference: Difference): void {
    const { id, message, data = {}, at, near = at } = difference;
    const level = this.#levelOf(difference);
    if (level === undefined) return;
    const { after } = this.pair;
    if (this.isIgnored(id, at)) {
      this.#suppressed++;
      return;
    }
    const conceal = this.#conceal.bind(this);
    this.#changes.push({
      id,
      level,
      pointer: conceal(at.pointer),
      message: formatMessage(message, data, conceal).message,
      bump: bumpFor(id, level, difference.bump),
      ...(after?.version && this.#locate(after.version.source, near)),
    });
  }

  /** Whether an `ignore` entry of the config matches. */
  isIgnored(id: ChangeId, at: Located): boolean {
    const { before, after } = this.pair;
    return this.settings.ignoresFor(id, (after ?? before)?.holder.file.path, at).length > 0;
  }

  get bump(): Bump {
    return BUMPS.find((bump) => this.#changes.some((change) => change.bump === bump)) ?? "none";
  }

  toComparison(): Comparison {
    return {
      changes: this.#changes.toSorted(worstFirst),
      suppressed: this.#suppressed,
      bump: this.bump,
      ...this.#describeCode(),
    };
  }

  #levelOf({ id, level }: Difference): ChangeLevel | undefined {
    const configured = this.settings.config.rules?.[id];
    if (configured === undefined) return level ?? KINDS.get(id)?.level;
    const severity = toSeverity(configured);
    return severity && (severity === "error" ? "breaking" : "risky");
  }

  #conceal(text: string): string {
    const { before, after } = this.pair;
    this.#concealers ??= [before, after].flatMap((side) => {
      const [source, file] = [side?.version?.source, side?.holder.reading?.file];
      return [source && concealerForCard(source), source?.unknowns && file && concealerFor(file)].flatMap(
        (one) => one ?? [],
      );
    });
    return this.#concealers.reduce((concealed, conceal) => conceal(concealed), text);
  }

  #describeCode(): Pick<Comparison, "card"> {
    const source = (this.pair.after ?? this.pair.before)?.version?.source;
    if (!source?.unknowns) return {};
    const { line } = this.#positionOf(source.placeOf(undefined));
    const name = source.name && this.#conceal(source.name);
    return { card: { line, name, unknown: source.unknowns.all.map(({ pointer }) => this.#conceal(pointer)) } };
  }

  /** An object or a list is marked by its key or its opening bracket, so that an annotation takes one line. */
  #locate(source: CardSource, node: Located): Pick<Change, "position" | "imported"> {
    const place = source.placeOf(node, node.isObject() || node.isList() ? "key" : undefined);
    const start = source.placeOf(undefined);
    const position = this.#positionOf(place);
    if (place.file === start.file) return { position };
    const entrance = node.trail.map((step) => source.placeOf(step, "key")).findLast(({ file }) => file === start.file);
    return { position: this.#positionOf(entrance ?? start), imported: { path: place.file.path ?? "", position } };
  }

  #positionOf({ file, range }: Place): Position {
    const positionOf = this.#positions.get(file) ?? positionsIn(file.text);
    this.#positions.set(file, positionOf);
    return positionOf(range);
  }
}
