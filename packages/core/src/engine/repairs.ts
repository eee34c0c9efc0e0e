import type { BugGuard } from "../clients/bug-guard.ts";
import type { DetailedFinding } from "../contract/finding.ts";
import type { Problem } from "../contract/rule.ts";
import { Editor } from "../edit/editor.ts";
import type { Edit, TextEdit } from "../edit/edits.ts";
import type { JsonDocument } from "../json/document.ts";
import type { Card } from "../model/card.ts";
import { safeText, type Conceal } from "../text/message.ts";

const SIGN_AGAIN = "The card must then be signed again.";

type Repairs = Pick<DetailedFinding, "fix" | "suggestions" | "isHeldBySignature" | "isHeldByClient">;

/** Turns a problem's repairs into text edits. This is the one place that decides whether a fix may be applied. */
export class Repairer {
  readonly #editor: Editor;
  readonly #isSigned: boolean;
  readonly #isDamaged: boolean;
  readonly #textEdits = new Map<Edit[], TextEdit>();

  /** `declined` are the fixes of suppressed problems, which another problem must not apply for them. */
  constructor(
    document: JsonDocument,
    card: Card | undefined,
    private readonly conceal: Conceal,
    private readonly declined: ReadonlySet<Edit[] | undefined>,
    private readonly bugGuard: BugGuard,
  ) {
    this.#editor = new Editor(document);
    this.#isSigned = card?.isSigned ?? false;
    this.#isDamaged = document.isUnsafeToEdit;
  }

  repairsFor({ at, fix, suggestions = [] }: Problem): Repairs {
    const edits = this.#isDamaged || this.declined.has(fix) ? undefined : fix;
    const harm = edits && this.bugGuard.harmOf(this.#toTextEdit(edits), at);
    const isHeldByClient = harm !== undefined;
    const isHeld = edits !== undefined && (isHeldByClient || this.#isSigned);
    const description = isHeldByClient ? `Apply the fix, although ${harm}.` : "Apply the fix.";
    const offers = isHeld ? [{ description, edits }, ...suggestions] : suggestions;
    return {
      fix: edits && !isHeld ? this.#toTextEdit(edits) : undefined,
      isHeldBySignature: isHeld && !isHeldByClient,
      isHeldByClient,
      suggestions: offers.map((offer) => ({
        description: safeText(offer.description, this.conceal) + (this.#isSigned ? ` ${SIGN_AGAIN}` : ""),
        fix: this.#toTextEdit(offer.edits),
      })),
    };
  }

  /** Thousands of problems can share one migration, which is laid out once. */
  #toTextEdit(edits: Edit[]): TextEdit {
    const textEdit = this.#textEdits.get(edits) ?? this.#editor.toTextEdit(edits);
    this.#textEdits.set(edits, textEdit);
    return textEdit;
  }
}
