// Folds the findings of a run as they arrive. Memory grows with the kinds of finding, and not with their number.
import { groupBy, type DetailedFinding, type FileReport } from "@agent-card-lint/core";

/** How many further places an entry remembers, in its own file and in others. */
const MOST_PLACES = 3;
/** A kind with more different messages than this is always shown as one entry. */
const MOST_VARIANTS = 12;
const FEW_VARIANTS = 3;

/** One thing to tell: a finding, with the same card's other v0.3 fields. */
interface Occurrence {
  report: Pick<FileReport, "path" | "text">;
  finding: DetailedFinding;
  siblings: DetailedFinding[];
}

/** Findings that are shown as one: the first in full, and the others by count and place. */
export class DigestEntry {
  count = 0;
  files = 0;
  /** The lines of repeats in the first file. */
  readonly otherLines = new Set<number>();
  readonly otherFiles: { path: string; line: number }[] = [];
  #lastPath: string | undefined;

  constructor(readonly first: Occurrence) {}

  add({ report: { path }, finding: { line }, siblings }: Occurrence): void {
    const isNewFile = path !== this.#lastPath;
    this.#lastPath = path;
    this.count += 1 + siblings.length;
    if (isNewFile) this.files++;
    if (this.files > 1) {
      if (isNewFile && this.otherFiles.length < MOST_PLACES) this.otherFiles.push({ path, line });
    } else if (line !== this.first.finding.line && this.otherLines.size < MOST_PLACES) this.otherLines.add(line);
  }
}

function record(entries: Map<string, DigestEntry>, key: string, occurrence: Occurrence): DigestEntry {
  const entry = entries.get(key) ?? new DigestEntry(occurrence);
  entries.set(key, entry);
  entry.add(occurrence);
  return entry;
}

/** The v0.3 fields of a card have one cause. They are told together where one fix, or one remedy, serves them all. */
function migrationKey({ rule, kind, fixable, data }: DetailedFinding): string | undefined {
  if (rule === "no-v03-fields" && fixable) return rule;
  return rule.startsWith("no-v03-") && data.remedy !== undefined ? `${rule} ${kind} ${data.remedy}` : undefined;
}

function occurrencesIn({ path, text, findings, cards = [] }: FileReport): Occurrence[] {
  const groups = groupBy(findings, (finding) => {
    const key = migrationKey(finding);
    return key === undefined ? finding : `${cards.findLastIndex(({ line }) => line <= finding.line)} ${key}`;
  });
  return [...groups.values()].flatMap(([finding, ...siblings]) =>
    finding ? { report: { path, text }, finding, siblings } : [],
  );
}

export class Digest {
  readonly #byRule = new Map<string, DigestEntry>();
  readonly #byKind = new Map<string, DigestEntry>();
  /** For each kind, its findings by their exact message. */
  readonly #variants = new Map<DigestEntry, Map<string, DigestEntry>>();

  add(report: FileReport): void {
    for (const occurrence of occurrencesIn(report)) {
      const { rule, severity, kind, message, heldBack } = occurrence.finding;
      record(this.#byRule, `${severity} ${rule}`, occurrence);
      const entry = record(this.#byKind, `${severity} ${rule} ${kind}`, occurrence);
      const variants = this.#variants.get(entry) ?? new Map<string, DigestEntry>();
      this.#variants.set(entry, variants);
      if (variants.size <= MOST_VARIANTS) record(variants, message + (heldBack?.explanation ?? ""), occurrence);
    }
  }

  /**
   * The entries, in order of appearance. By `message`, a kind is split if it is all in one file, or is an error with
   * few messages. So a card that lacks three fields is told of each.
   */
  entries(by: "message" | "kind" | "rule"): DigestEntry[] {
    if (by !== "message") return [...(by === "kind" ? this.#byKind : this.#byRule).values()];
    return [...this.#variants].flatMap(([kind, variants]) => {
      const mostAcrossFiles = kind.first.finding.severity === "error" ? FEW_VARIANTS : 1;
      return variants.size <= (kind.files === 1 ? MOST_VARIANTS : mostAcrossFiles) ? [...variants.values()] : kind;
    });
  }
}
