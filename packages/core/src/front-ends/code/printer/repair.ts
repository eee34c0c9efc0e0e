import type { PrintObstacle, TextFile } from "../../../contract/front-end.ts";
import type { Located } from "../../../json/located.ts";
import { contains, type Range } from "../../../json/range.ts";
import type { Language } from "../language.ts";
import type { ServedCard } from "../served-card.ts";
import type { EntryRanges, Value } from "../values.ts";
import type { CodeText } from "./code-text.ts";
import type { CodeStyle } from "./literals.ts";
import { styleOf } from "./style.ts";

export interface PrintContext {
  /** The linted file, which is the only one that a fix may touch. */
  file: TextFile;
  language: Language;
  isShared: (value: Value) => boolean;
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
    this.style = styleOf(card.root, code, context.language);
  }

  get losesComment(): boolean {
    const comments = this.dropped.flatMap((range) => this.code.commentsIn(range));
    return comments.some((comment) => !this.copied.some((range) => contains(range, comment)));
  }

  /** The value at a place that is about to be edited. */
  editable(at: Located): Value {
    const { value } = this.card.entryAt(at);
    if (value.place.file !== this.file) throw new Unprintable("otherFile");
    if (at.trail.some((node) => this.context.isShared(this.card.entryAt(node).value))) this.obstacle ??= "shared";
    return value;
  }

  /** Where an entry stands that is about to be removed, renamed or replaced. */
  rangesOf(at: Located): EntryRanges {
    const { ranges, isRead } = this.card.entryAt(at);
    if (isRead) this.obstacle ??= "shared";
    if (ranges?.file === this.file) return ranges;
    throw new Unprintable(ranges ? "otherFile" : "form");
  }
}
