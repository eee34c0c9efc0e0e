import { Editor } from "../edit/editor.ts";
import type { Edit } from "../edit/edits.ts";
import { applyTextEdits } from "../edit/text-edits.ts";
import { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import { complaintsOf, isClientBug, type Complaint } from "./complaints.ts";
import { consequenceOf } from "./wording.ts";

/** A trial reads the whole card again. Past this many, a fix gets the answer of the last one that met a bug. */
const MAX_TRIALS = 50;

/** Every known bug is about security requirements, so no other fix needs a trial. */
function touchesSecurity(edit: Edit): boolean {
  if (edit.op === "splice") return false;
  const names = (edit.op === "insert" ? edit.into : edit.at).trail.map(({ name }) => name);
  return [...names, "key" in edit ? edit.key : undefined].some((name) => /^security/i.test(name ?? ""));
}

/** Tries fixes out, to see whether one would run a named client into a bug that the card does not meet yet. */
export class BugGuard {
  #trials = 0;
  #lastHarm: string | undefined;
  #spared: string[] | undefined;

  /** `isIgnored` tells the places where the user has accepted a bug. */
  constructor(
    private readonly document: JsonDocument,
    private readonly clients: readonly string[],
    private readonly isIgnored: (at: Located) => boolean,
  ) {}

  /** What the clients would do after a fix. None if it does no harm. */
  harmOf(fix: Edit[]): string | undefined {
    if (this.clients.length === 0 || !fix.some(touchesSecurity)) return undefined;
    if (this.#trials++ >= MAX_TRIALS) return this.#lastHarm;

    const fixed = new JsonDocument(applyTextEdits(this.document.text, [new Editor(this.document).toTextEdit(fix)]));
    const bugs = this.#bugsIn(fixed, (this.#spared ??= this.#findSpared()));
    const harm = bugs.length > 0 ? consequenceOf(bugs) : undefined;
    this.#lastHarm = harm ?? this.#lastHarm;
    return harm;
  }

  #findSpared(): string[] {
    const affected = new Set(this.#bugsIn(this.document, this.clients).map(({ profile }) => profile.name));
    return this.clients.filter((name) => !affected.has(name));
  }

  #bugsIn(document: JsonDocument, clients: readonly string[]): Complaint[] {
    return complaintsOf(clients, document).filter(
      (complaint) => isClientBug(complaint) && !this.isIgnored(complaint.at),
    );
  }
}
