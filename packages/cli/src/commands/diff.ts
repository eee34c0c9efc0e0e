import { maskSecrets, UserError, type Settings } from "@agent-card-lint/core";
import { compareFiles, readVersion, summariseComparisons, type FileComparison } from "@agent-card-lint/core/compare";
import type { Project } from "@agent-card-lint/core/node";
import type { Input } from "@agent-card-lint/library/run";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { CONFIG_FLAGS, configure } from "../configure.ts";
import { compareWithBase } from "../diff/base.ts";
import { reportDrift } from "../diff/drift.ts";
import { FORMAT_NAMES, FORMATS } from "../diff/formats.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { checkHeaders, HEADER_FLAG, resolveInput, STDIN } from "../inputs.ts";
import { chooseFormat, OUTPUT_FLAGS, refuseInputAsOutput, writeReport } from "../output.ts";
import { printProblem } from "../terminal.ts";

const FLAGS = {
  ...HELP_FLAG,
  ...CONFIG_FLAGS,
  ...HEADER_FLAG,
  ...OUTPUT_FLAGS,
  base: { type: "string" },
  drift: { type: "boolean", default: false },
} as const;

const USAGE = "diff takes either two cards, OLD and NEW, or --base REF.";

function resolvePair(
  [oldName, newName, extra]: string[],
  project: Project,
  flags: { header?: string[] },
): [Input, Input] {
  if (oldName === undefined || newName === undefined || extra !== undefined) throw new UserError(USAGE);
  if (oldName === STDIN && newName === STDIN) throw new UserError("Only one of the two cards can be standard input.");
  return [resolveInput(oldName, project, flags), resolveInput(newName, project, flags)];
}

async function compareNamed(old: Input, current: Input, settings: Settings): Promise<FileComparison[]> {
  const [oldContent, content] = [await old.read(), await current.read()];
  const before = readVersion(old.name, oldContent, old.file);
  // The globs of `ignore` entries name files, so a served or piped card goes by the file that it is compared with.
  const after = readVersion(current.name, content, { path: old.file.path, ...current.file });
  const comparisons = compareFiles([{ before, after }], settings);
  return comparisons.map((comparison) => ({ ...comparison, path: current.name, oldPath: old.name }));
}

function withMaskedPaths({ path, oldPath, ...comparison }: FileComparison): FileComparison {
  return { path: maskSecrets(path), oldPath: oldPath && maskSecrets(oldPath), ...comparison };
}

export async function diffCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("diff");
  if (values.base !== undefined && positionals.length > 0) throw new UserError(USAGE);
  if (values.base !== undefined && values.drift) throw new UserError("--drift takes two cards, and no --base.");
  checkHeaders(positionals, values);
  refuseInputAsOutput(
    values.output,
    positionals.map((path) => ({ path })),
  );
  const formatName = chooseFormat(values, FORMAT_NAMES);
  const { project, settings } = configure(values);
  if (values.drift) return reportDrift(...resolvePair(positionals, project, values), formatName, values.output);
  const compared =
    values.base === undefined
      ? await compareNamed(...resolvePair(positionals, project, values), settings)
      : await compareWithBase(values.base, project, settings);
  const files = compared.map(withMaskedPaths);

  writeReport((colours) => FORMATS[formatName](files, colours), values.output);
  const isReportOnScreen = formatName === "pretty" && values.output === undefined;
  for (const { path, notCompared } of isReportOnScreen ? [] : files) {
    if (notCompared !== undefined) printProblem(`${path} was not compared. ${notCompared}`);
  }

  const summary = summariseComparisons(files);
  if (summary.notCompared > 0) return EXIT.failure;
  return summary.breaking > 0 ? EXIT.findings : EXIT.clean;
}
