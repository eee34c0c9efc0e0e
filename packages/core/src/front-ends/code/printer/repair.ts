import type { Dependent, PrintObstacle } from "../../../contract/front-end.ts";
import type { TextFile } from "../../../contract/place.ts";
import type { Located } from "../../../json/located.ts";
import { contains, type Range } from "../../../json/range.ts";
import type { Dependents } from "../../analysis/dependents.ts";
import type { Spelling } from "../language.ts";
import type { ServedCard } from "../served-card.ts";
import type { EntryRanges, Value } from "../values.ts";
import type { CodeText } from "./code-text.ts";
import type { CodeStyle } from "./literals.ts";
import { styleOf } from "./style.ts";

export interface PrintContext {
  /** The linted file, which is the only one that a fix may touch. */
  file: TextFile;
  spelling: Spelling;
  dependents: Dependents;
  /** Another field of the file's cards that has the same constant, such as tags that serve as modes too. */
  otherRoleOf: (at: Located, value: Value) => Dependent | undefined;
}

/** Ends a repair that the code cannot express. */
export class Unprintable extends Error {
  constructor(readonly obstacle: PrintObstacle) {
    super(obstacle);
  }
}

/** One repair while it is printed: what it may edit, and what speaks against applying it unseen. */
export class Repair {
  /** Set where the edits can be written, but only a person can tell whether they should be. */
  obstacle: PrintObstacle | undefined;
  dependent: Dependent | undefined;
  readonly file: TextFile;
  readonly style: CodeStyle;
  /** The code that is removed or replaced, and the code that is written again elsewhere. */
  readonly dropped: Range[] = [];
  readonly copied: Range[] = [];

  constructor(
    readonly card: ServedCard,
    readonly code: CodeText,
    private readonly context: PrintContext,
  ) {
    this.file = context.file;
    this.style = styleOf(card.root, code, context.spelling);
  }

  get losesComment(): boolean {
    const comments = this.dropped.flatMap((range) => this.code.commentsIn(range));
    return comments.some((comment) => !this.copied.some((range) => contains(range, comment)));
  }

  /** The value at a place that is about to be edited. */
  editable(at: Located): Value {
    const { value } = this.card.entryAt(at);
    if (value.place.file !== this.file) throw new Unprintable("otherFile");
    this.dependent ??= this.context.otherRoleOf(at, value);
    if (value.origin && value.kind !== "object") this.dependent ??= this.context.dependents.ofValue(value.origin);
    return value;
  }

  /** Notes that a key is added to an object. */
  addKey({ origin }: Value, key: string): void {
    if (origin) this.dependent ??= this.context.dependents.ofKey(origin, key, true);
  }

  /** Notes that a value is written again elsewhere. */
  repeat({ trail }: Located): void {
    for (const step of trail) {
      const owner = step.parent && this.card.entryAt(step.parent).value.origin;
      const { writtenKey } = this.card.entryAt(step);
      if (owner && writtenKey !== undefined)
        this.dependent ??= this.context.dependents.ofRepeatedKey(owner, writtenKey);
    }
  }

  /** Where an entry stands that is about to be removed, renamed or replaced. */
  rangesOf(at: Located): EntryRanges {
    const { ranges, writtenKey } = this.card.entryAt(at);
    const owner = at.parent && this.card.entryAt(at.parent).value.origin;
    if (owner && writtenKey !== undefined) this.dependent ??= this.context.dependents.ofKey(owner, writtenKey);
    if (ranges?.file === this.file) return ranges;
    throw new Unprintable(ranges ? "otherFile" : "form");
  }
}
