import { realpathSync, statSync } from "node:fs";
import {
  analyse,
  applyFixes,
  notedSecretsIn,
  MAX_BYTES,
  UserError,
  withoutSignatures,
  type Analysis,
  type Settings,
  type Source,
} from "@agent-card-lint/core";
import { pathFrom, type Disk } from "@agent-card-lint/core/node";
import type { Input } from "@agent-card-lint/library/run";
import type { Preview } from "../formats/preview.ts";

/** A patch cannot go through a link, so it names the file that `--fix` would write. */
function patchedName({ name, path }: Input): string {
  return path !== undefined && statSync(path).isFile() ? pathFrom(process.cwd(), realpathSync(path)) : name;
}

/** Does what `--fix` asks, input by input. */
export class Fixer {
  /** One line for each input that could not be written. */
  readonly failures: string[] = [];
  /** With `dry-run`, each file's text before and after, once however many links lead to it. */
  readonly previews = new Map<string, Preview>();
  /** The content of standard input, fixed or not. */
  piped: Source | undefined;
  fixedFiles = 0;
  /** What the applied fixes leave for a person to do. */
  readonly notes: string[] = [];

  constructor(
    private readonly settings: Settings,
    private readonly flags: { "dry-run": boolean; unsign: boolean },
    private readonly disk: Disk,
  ) {}

  /** Gives the analysis of the card as it is afterwards: a dry run and a failed write leave it unfixed. */
  async fix(input: Input, source: Source): Promise<Analysis> {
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
    try {
      if (path !== undefined) (await import("../write-card.ts")).writeCard(path, name, output);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.failures.push(error.message);
      return before;
    }
    if (path !== undefined) this.disk.forget(path);
    this.fixedFiles++;
    this.notes.push(...fixed.notes.map((note) => `${name}: ${note}`));
    return after;
  }
}
