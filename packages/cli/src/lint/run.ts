import { realpathSync, statSync } from "node:fs";
import { posix } from "node:path";
import {
  analyse,
  applyFixes,
  notedSecretsIn,
  MAX_BYTES,
  reportsOf,
  UserError,
  withoutSignatures,
  type Analysis,
  type FileReport,
  type IgnoreEntry,
  type Settings,
  type Source,
} from "@agent-card-lint/core";
import type { Preview } from "../formats/preview.ts";
import { pathFrom } from "@agent-card-lint/core/node";
import type { Remote } from "@agent-card-lint/remote";
import type { Input } from "../inputs.ts";
import { remoteFor, type RemoteFlags } from "../remote.ts";

interface RunFlags extends RemoteFlags {
  fix: boolean;
  "dry-run": boolean;
  unsign: boolean;
}

/** A patch cannot go through a link, so it names the file that `--fix` would write. */
function patchedName({ name, path }: Input): string {
  return path !== undefined && statSync(path).isFile() ? pathFrom(process.cwd(), realpathSync(path)) : name;
}

/** Lints inputs one by one, and hands on the report of each. */
export class LintRun {
  /** One line for each input that could not be read or written. */
  readonly failures: string[] = [];
  /** The inputs that turned out to hold no card. */
  readonly withoutCard = new Set<Input>();
  readonly usedIgnores = new Set<IgnoreEntry>();
  /** With `dry-run`, each file's text before and after, once however many links lead to it. */
  readonly previews = new Map<string, Preview>();
  /** With `fix`, the content of standard input, fixed or not. */
  piped: Source | undefined;
  fixedFiles = 0;
  /** What the applied fixes leave for a person to do. */
  readonly notes: string[] = [];
  readonly #remote: Remote;

  constructor(
    private readonly settings: Settings,
    private readonly flags: RunFlags,
    private readonly onReport: (report: FileReport) => void,
  ) {
    this.#remote = remoteFor(flags);
  }

  async add(input: Input): Promise<void> {
    await this.#survive(async () => {
      const source = await input.read();
      const analysis = this.flags.fix ? await this.#fix(input, source) : analyse(source, this.settings, input.file);
      this.#record(input, await this.#remote.probe(analysis, this.settings, input.file));
    });
  }

  /** Gives the analysis of the card as it is afterwards: a dry run and a failed write leave it unfixed. */
  async #fix(input: Input, source: Source): Promise<Analysis> {
    const { name, path, file } = input;
    const unsigned = this.flags.unsign ? withoutSignatures(source) : undefined;
    const fixed = applyFixes(unsigned ?? source, this.settings, file);
    const before = unsigned === undefined ? fixed.before : analyse(source, this.settings, file);
    const { after, output = unsigned } = fixed;
    if (this.flags["dry-run"]) {
      const patched = patchedName(input);
      if (output === undefined) return before;
      const secrets = [before.file, after.file].flatMap(notedSecretsIn);
      this.previews.set(patched, { name: patched, before: before.bom + before.file.text, after: output, secrets });
      return before;
    }
    // Input over the limit was not read to its end, and a part of it must not pass for the card.
    if (path === undefined) this.piped = output ?? (Buffer.byteLength(source) > MAX_BYTES ? "" : source);
    if (output === undefined) return after;
    const isWritten = await this.#survive(async () => {
      if (path !== undefined) (await import("../write-card.ts")).writeCard(path, name, output);
    });
    if (!isWritten) return before;
    this.fixedFiles++;
    this.notes.push(...fixed.notes.map((note) => `${name}: ${note}`));
    return after;
  }

  #record(input: Input, analysis: Analysis): void {
    const { name, file } = input;
    if (analysis.isForeign) {
      this.withoutCard.add(input);
      return;
    }
    for (const entry of analysis.suppressed.flat()) this.usedIgnores.add(entry);
    const nameImport = (path: string) =>
      posix.join(name, posix.relative(`/${file.repository?.path ?? ""}`, `/${path}`));
    for (const report of reportsOf(name, analysis, nameImport)) this.onReport(report);
  }

  /** One bad file never stops the others. */
  async #survive(step: () => Promise<void>): Promise<boolean> {
    try {
      await step();
      return true;
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.failures.push(error.message);
      return false;
    }
  }
}
