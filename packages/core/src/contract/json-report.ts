// The library's declarations reach this file, so it imports nothing that leads to a bundled package's types.
import type { IgnoreEntry } from "./config.ts";
import type { Finding } from "./finding.ts";
import type { ProbedInterface } from "./probe.ts";

export interface Summary {
  errors: number;
  warnings: number;
  fixable: number;
  suppressed: number;
  /** The findings that the earlier version had too. None unless only new findings count. */
  old?: number;
}

/** A card in code, and how much of it could not be checked. */
export interface CodeCardReport {
  line: number;
  /** The pointers of the values that are known only at run time, and of the lists and objects that may grow. */
  unknown: string[];
  uncheckedClients?: readonly string[];
}

export interface JsonFileReport {
  /** From the working directory with forward slashes, or the URL that served the card. */
  path: string;
  /** Set for code that holds cards. */
  cards?: CodeCardReport[];
  findings: Finding[];
  /** Set where the running agent was asked. */
  probed?: ProbedInterface[];
  /** The number of findings that are counted, and not listed. */
  leftOut?: number;
}

/** What `--json` prints, and `lintFiles` gives. */
export interface JsonReport {
  files: JsonFileReport[];
  summary: Summary;
  unusedIgnores: IgnoreEntry[];
}
