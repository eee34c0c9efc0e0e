import { toSeverity } from "../config/settings.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { Settings } from "../contract/settings.ts";
import type { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import { positionsIn, type Position, type Range } from "../json/range.ts";
import { rangeOf } from "../json/tree.ts";
import { concealerFor } from "../secrets/conceal.ts";
import { formatMessage, type Conceal } from "../text/message.ts";
import { BUMPS, CHANGE_KINDS, LEVELS, type Bump, type ChangeId, type ChangeLevel } from "./change-kinds.ts";
import type { Change, Comparison } from "./change.ts";
import type { Difference } from "./context.ts";

const KINDS = new Map<string, (typeof CHANGE_KINDS)[number] & { rank: number }>(
  CHANGE_KINDS.map((kind, rank) => [kind.id, { ...kind, rank }]),
);

export function bumpFor(id: ChangeId, level: ChangeLevel): Bump {
  return level === "breaking" ? "major" : (KINDS.get(id)?.bump ?? "minor");
}

function worstFirst(a: Change, b: Change): number {
  return (
    LEVELS.indexOf(a.level) - LEVELS.indexOf(b.level) ||
    (KINDS.get(a.id)?.rank ?? 0) - (KINDS.get(b.id)?.rank ?? 0) ||
    (a.position?.line ?? 0) - (b.position?.line ?? 0)
  );
}

/** An object or a list is marked by its key or its opening bracket, so that an annotation takes one line. */
function markedRange({ tree }: JsonDocument, node: Located): Range {
  if (!node.isObject() && !node.isList()) return rangeOf(tree.valueOf(node));
  const key = tree.keyOf(node);
  const { offset } = tree.valueOf(node);
  return key ? rangeOf(key) : [offset, offset + 1];
}

/** Turns differences into changes: applies the config, hides secrets and finds positions. */
export class ChangeList {
  readonly #changes: Change[] = [];
  #suppressed = 0;
  #conceal: Conceal | undefined;
  #positionOf: ((range: Range) => Position) | undefined;

  constructor(
    private readonly before: JsonDocument | undefined,
    private readonly after: JsonDocument | undefined,
    private readonly settings: Settings,
    private readonly file: CardFile,
  ) {}

  add(difference: Difference): void {
    const { id, message, data = {}, at, near = at } = difference;
    const level = this.#levelOf(difference);
    if (level === undefined) return;
    if (this.settings.ignoresFor(id, this.file.path, at).length > 0) {
      this.#suppressed++;
      return;
    }
    const conceal = (this.#conceal ??= this.#concealBothSides());
    this.#changes.push({
      id,
      level,
      pointer: conceal(at.pointer),
      message: formatMessage(message, data, conceal).message,
      bump: bumpFor(id, level),
      ...(this.after && { position: this.#locate(this.after, near) }),
    });
  }

  get bump(): Bump {
    return BUMPS.find((bump) => this.#changes.some((change) => change.bump === bump)) ?? "none";
  }

  toComparison(): Comparison {
    return { changes: this.#changes.toSorted(worstFirst), suppressed: this.#suppressed, bump: this.bump };
  }

  #levelOf({ id, level }: Difference): ChangeLevel | undefined {
    const configured = this.settings.config.rules?.[id];
    if (configured === undefined) return level ?? KINDS.get(id)?.level;
    const severity = toSeverity(configured);
    return severity && (severity === "error" ? "breaking" : "risky");
  }

  #concealBothSides(): Conceal {
    const concealers = [this.before, this.after].flatMap((document) => (document ? concealerFor(document) : []));
    return (text) => concealers.reduce((concealed, conceal) => conceal(concealed), text);
  }

  #locate(document: JsonDocument, node: Located): Position {
    this.#positionOf ??= positionsIn(document.text);
    return this.#positionOf(markedRange(document, node));
  }
}
