import { analyse, summarise, UserError } from "@agent-card-lint/core";
import { concealerFor, inspect } from "@agent-card-lint/core/inspect";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { CONFIG_FLAGS, configure } from "../configure.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { checkHeaders, HEADER_FLAG, resolveInput } from "../inputs.ts";
import { formatInspectionJson } from "../inspect/report.ts";
import { formatScreen } from "../inspect/screen.ts";
import { chooseFormat, OUTPUT_FLAGS, refuseCardAsOutput, writeReport } from "../output.ts";

const FLAGS = {
  ...HELP_FLAG,
  ...CONFIG_FLAGS,
  ...HEADER_FLAG,
  ...OUTPUT_FLAGS,
} as const;

export async function inspectCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp();
  const isJson = chooseFormat(values, ["pretty", "json"]) === "json";
  checkHeaders(positionals, values);
  const [name, ...others] = positionals;
  if (name === undefined || others.length > 0) throw new UserError("inspect takes one card: a file, a URL or -.");

  const { project, settings } = configure(values);
  const input = resolveInput(name, project, values);
  refuseCardAsOutput(values.output, [input]);
  const source = await input.read();
  const { cards, findings, leftOut } = analyse(source, settings, input.file);
  const { card, source: { document } = {} } = cards[0] ?? {};
  if (!card || !document)
    throw new UserError(`Cannot inspect ${input.name}. ${findings[0]?.message ?? "It is not an agent card."}`);

  const { served } = input.file;
  const inspection = inspect(document, card, {
    clients: values.client && settings.clients,
    keys: settings.jwks,
    served,
    cardUrl: served && (served.redirectedTo ?? input.name),
  });
  const { errors, warnings } = summarise([{ path: input.name, text: "", findings, leftOut, suppressed: 0 }]);
  const report = { path: input.name, ...inspection, summary: { errors, warnings } };
  const conceal = concealerFor(document);
  writeReport(
    (colours) => (isJson ? formatInspectionJson(report, conceal) : formatScreen(report, conceal, colours)),
    values.output,
  );
  return EXIT.clean;
}
