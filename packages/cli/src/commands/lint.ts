import { describeUnusedIgnore, UserError, VERSION } from "@agent-card-lint/core";
import { diskOf } from "@agent-card-lint/core/node";
import { LintRun } from "@agent-card-lint/library/run";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { CONFIG_FLAGS, configure } from "../configure.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { FORMAT_NAMES } from "../formats/index.ts";
import { printHelp } from "../help.ts";
import { HEADER_FLAG, resolveInputs, STDIN } from "../inputs.ts";
import { describeOtherConfig, describeUnmatchedFiles } from "../lint/config-notes.ts";
import { Fixer } from "../lint/fixer.ts";
import { RunPrinter } from "../lint/print.ts";
import { Progress } from "../lint/progress.ts";
import { chooseFormat, OUTPUT_FLAGS, refuseInputAsOutput } from "../output.ts";
import { PROBE_FLAGS, remoteFor } from "../remote.ts";
import { printProblem } from "../terminal.ts";

const FLAGS = {
  ...HELP_FLAG,
  ...CONFIG_FLAGS,
  ...HEADER_FLAG,
  ...PROBE_FLAGS,
  ...OUTPUT_FLAGS,
  version: { type: "boolean", short: "v" },
  fix: { type: "boolean", default: false },
  "dry-run": { type: "boolean", default: false },
  unsign: { type: "boolean", default: false },
  "new-since": { type: "string" },
  strict: { type: "boolean", default: false },
  all: { type: "boolean", default: false },
  quiet: { type: "boolean", default: false },
} as const;

export async function lintCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("lint");
  if (values.version) {
    process.stdout.write(`${VERSION}\n`);
    return EXIT.clean;
  }
  if (values["dry-run"] && !values.fix) throw new UserError("--dry-run shows what --fix would do. Give both.");
  if (values.unsign && !values.fix)
    throw new UserError("--unsign removes signatures so that --fix can apply. Give both.");
  const format = chooseFormat(values, FORMAT_NAMES);
  const { project, settings } = configure(values);
  const { inputs, search, isWholeProject } = await resolveInputs(positionals, project, values);
  refuseInputAsOutput(values.output, inputs);

  const ref = values["new-since"];
  const unreadEarlier =
    ref === undefined
      ? []
      : await (await import("../git/old-findings.ts")).markOldFindings(inputs, ref, project, settings);

  const progress = new Progress(inputs.length);
  const pipesCard = values.fix && !values["dry-run"] && positionals.includes(STDIN);
  const printer = new RunPrinter({ ...values, format, pipesCard }, progress);
  const fixer = new Fixer(settings, values, diskOf(project));
  const run = new LintRun(
    settings,
    remoteFor(values),
    printer.add.bind(printer),
    values.fix ? fixer.fix.bind(fixer) : undefined,
  );
  for (const input of inputs) {
    await run.add(input);
    progress.advance();
  }
  progress.clear();
  const { failures, isComplete, unusedIgnores } = run.finish([...search.failures, ...fixer.failures], isWholeProject);
  const { summary } = run.tally;
  const unused = values.fix ? [] : unusedIgnores;
  await printer.finish(run.tally, fixer, { unusedIgnores: unused, failures, isStrict: values.strict });
  const withCards = inputs.filter((input) => !run.withoutCard.has(input));
  const notes = [
    ...unreadEarlier,
    ...fixer.notes,
    ...(search.otherLanguages === undefined ? [] : [search.otherLanguages]),
    ...[...search.otherConfigs].map(describeOtherConfig),
    ...(isComplete ? describeUnmatchedFiles(project.config, withCards) : []),
    ...unused.map(describeUnusedIgnore),
  ];
  for (const message of [...notes, ...failures]) printProblem(message);

  if (failures.length > 0) return EXIT.failure;
  return summary.errors > 0 || (values.strict && summary.warnings > 0) ? EXIT.findings : EXIT.clean;
}
