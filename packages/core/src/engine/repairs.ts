import type { DetailedFinding, HoldReason } from "../contract/detailed-finding.ts";
import type { Dependent, Printed } from "../contract/front-end.ts";
import type { TextFile } from "../contract/place.ts";
import type { FixGuard } from "../contract/rule.ts";
import type { Edit, Fragment, TextEdit } from "../edit/edits.ts";
import { mayBeMisdecoded } from "../json/document.ts";
import { MAX_BYTES, MAX_DEPTH } from "../json/limits.ts";
import { Located } from "../json/located.ts";
import { positionsIn } from "../json/range.ts";
import { printableLine } from "../text/escape.ts";
import { memoize } from "../util/memoize.ts";
import { byteLength } from "../util/bytes.ts";
import type { Reported, Subject } from "./run-rules.ts";

/** Each completes "There is no automatic fix, because …". */
const BECAUSE: Record<Exclude<HoldReason, "client" | "shared">, string> = {
  damaged: "the file has a duplicate key or a U+FFFD, which an edit could lose",
  suppressed: "it would also change what a suppressed finding marks",
  unknown: "it depends on a value that is known only at run time",
  form: "it cannot be written in the form that this code has",
  otherFile: "the value is written outside the card's own file",
  unsearched: "other files may rely on it, and they could not all be read",
  size: `the file would be larger than 1 MiB or deeper than ${MAX_DEPTH} levels`,
  unstatedTarget: `the program may still read the old fields: state a "target" or "migrateTo" to have it migrated`,
  signature: "it would break the card's signatures: see --unsign",
};

/** A person may overrule these, so the fix is offered as a suggestion. */
const OVERRULABLE = new Set<HoldReason>(["shared", "unsearched", "unstatedTarget", "client", "signature"]);

const SIGN_AGAIN = "The card must then be signed again.";
const BOM_BYTES = 3;

type Decision = { edit: TextEdit; reason?: undefined } | { edit?: TextEdit; reason: HoldReason; because: string };

export type Repairs = Pick<DetailedFinding, "fix" | "suggestions" | "heldBack">;

const held = (reason: keyof typeof BECAUSE, edit?: TextEdit): Decision => ({ edit, reason, because: BECAUSE[reason] });

const positionsOf = memoize(({ text }: TextFile) => positionsIn(text), new WeakMap());

function heldFor(dependent: Dependent, edit: TextEdit): Decision {
  if (dependent === "unsearched") return held(dependent, edit);
  const { file, range } = dependent;
  const { line } = positionsOf(file)(range);
  const where = file.path === undefined ? `line ${line}` : `${printableLine(file.path)}:${line}`;
  return { edit, reason: "shared", because: `the code at ${where} relies on what it would change` };
}

function depthOf(fragment: Fragment): number {
  const value = fragment instanceof Located ? fragment.value : fragment;
  if (typeof value !== "object" || value === null) return 0;
  return 1 + Object.values(value).reduce((most: number, entry) => Math.max(most, depthOf(entry)), 0);
}

function isTooDeep(edit: Edit): boolean {
  if (!("value" in edit) || typeof edit.value !== "object") return false;
  return (edit.op === "set" ? edit.at.trail.length : edit.into.trail.length + 1) + depthOf(edit.value) > MAX_DEPTH;
}

/** What all the fixes of a file may add together. Past the size limit, the file could no longer be checked. */
export class SizeBudget {
  #bytes: number | undefined;

  constructor(readonly file: TextFile) {}

  take({ range, text }: TextEdit): boolean {
    const growth = byteLength(text) - byteLength(this.file.text.slice(...range));
    if (growth <= 0) return true;
    // ESLint hides a byte order mark from its rules, so every host leaves room for one.
    this.#bytes ??= MAX_BYTES - BOM_BYTES - byteLength(this.file.text);
    if (growth > this.#bytes) return false;
    this.#bytes -= growth;
    return true;
  }
}

/** Turns a problem's repairs into text edits. This is the one place that decides whether a fix may be applied. */
export class Repairer {
  readonly #guards: FixGuard[];
  /** Thousands of problems can share one migration, which is decided and laid out once. */
  readonly #decisions = new Map<Edit[], Decision>();
  readonly #printed = new Map<Edit[], Printed>();
  readonly #isDamaged: boolean;

  /** `ruledOut` holds the fixes that one of the problems which share them does not allow. */
  constructor(
    private readonly subject: Subject,
    private readonly budget: SizeBudget,
    private readonly ruledOut: ReadonlyMap<Edit[], "suppressed" | "unknown">,
  ) {
    const { source, file, settings } = subject;
    const context = { document: source.document, file, settings };
    this.#guards = settings.rules.flatMap(({ rule }) => rule.guardFixes?.(context) ?? []);
    this.#isDamaged = source.document.isUnsafeToEdit || mayBeMisdecoded(budget.file.text);
  }

  /** The fix alone, for a finding that is not listed. */
  fixFor(reported: Reported): TextEdit | undefined {
    const decision = this.#decisionOn(reported);
    return decision?.reason ? undefined : decision?.edit;
  }

  repairsFor(reported: Reported): Repairs {
    const offers = (reported.problem.suggestions ?? []).flatMap(({ description, edits }) => {
      const fix = (this.subject.certainty?.allowsEdits(edits) ?? true) ? this.#print(edits).edit : undefined;
      return fix ? [{ description, fix }] : [];
    });
    return this.#toRepairs(this.#decisionOn(reported), offers);
  }

  #toRepairs(decision: Decision | undefined, offers: Repairs["suggestions"]): Repairs {
    if (decision?.edit && decision.reason && OVERRULABLE.has(decision.reason)) {
      const { reason, because, edit } = decision;
      const description = reason !== "signature" && reason !== "unstatedTarget" ? `, although ${because}` : "";
      offers.unshift({ description: `Apply the fix${description}.`, fix: edit });
    }
    const suggestions = this.subject.card?.isSigned
      ? offers.map(({ description, fix }) => ({ description: `${description} ${SIGN_AGAIN}`, fix }))
      : offers;
    if (!decision?.reason) return { fix: decision?.edit, suggestions };
    const explanation = `There is no automatic fix, because ${decision.because}.`;
    return { fix: undefined, suggestions, heldBack: { reason: decision.reason, explanation } };
  }

  #decisionOn(reported: Reported): Decision | undefined {
    const { fix } = reported.problem;
    if (!fix) return undefined;
    const decision = this.#decisions.get(fix) ?? this.#decide(fix, reported);
    this.#decisions.set(fix, decision);
    return decision;
  }

  #decide(fix: Edit[], { rule, problem }: Reported): Decision {
    const { source, settings } = this.subject;
    const refusal = this.#isDamaged ? "damaged" : this.ruledOut.get(fix);
    if (refusal) return held(refusal);
    if (fix.some(isTooDeep)) return held("size");
    const printed = this.#print(fix);
    if (printed.obstacle) return held(printed.obstacle, printed.edit);
    const { edit, dependent = problem.dependent } = printed;
    if (dependent) return heldFor(dependent, edit);
    if (rule.isMigration && source.unknowns && !(settings.target ?? settings.migrateTo)) {
      return held("unstatedTarget", edit);
    }
    const because = this.#guards.map((guard) => guard(fix)).find((harm) => harm !== undefined);
    return because === undefined ? this.#admit(edit) : { edit, reason: "client", because };
  }

  #admit(edit: TextEdit): Decision {
    if (this.subject.card?.isSigned) return held("signature", edit);
    return this.budget.take(edit) ? { edit } : held("size");
  }

  #print(edits: Edit[]): Printed {
    const printed = this.#printed.get(edits) ?? this.subject.source.print(edits);
    this.#printed.set(edits, printed);
    return printed;
  }
}
