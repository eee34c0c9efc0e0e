import { analyse, describeCodeCard, reportsOf, summarise, UserError } from "@agent-card-lint/core";
import { concealerFor, inspect } from "@agent-card-lint/core/inspect";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { CONFIG_FLAGS, configure } from "../configure.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { checkHeaders, HEADER_FLAG, resolveInput } from "../inputs.ts";
import { formatInspectionJson } from "../inspect/report.ts";
import { formatScreen } from "../inspect/screen.ts";
import { chooseFormat, OUTPUT_FLAGS, refuseCardAsOutput, writeReport } from "../output.ts";
import type { Colours } from "../terminal.ts";

const FLAGS = {
  ...HELP_FLAG,
  ...CONFIG_FLAGS,
  ...HEADER_FLAG,
  ...OUTPUT_FLAGS,
} as const;

export async function inspectCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("inspect");
  const isJson = chooseFormat(values, ["pretty", "json"]) === "json";
  checkHeaders(positionals, values);
  const [name, ...others] = positionals;
  if (name === undefined || others.length > 0) throw new UserError("inspect takes one card: a file, a URL or -.");

  const { project, settings } = configure(values);
  const input = resolveInput(name, project, values);
  refuseCardAsOutput(values.output, [input]);
  const source = await input.read();
  const analysis = analyse(source, settings, input.file);
  const { errors, warnings } = summarise(reportsOf(input.name, analysis));
  const { served } = input.file;
  const options = { keys: settings.jwks, served, cardUrl: served && (served.redirectedTo ?? input.name) };
  const inspected = analysis.cards.flatMap((analysed) => {
    const {
      card,
      source: { document },
    } = analysed;
    if (!card) return [];
    const [code] = describeCodeCard(analysed);
    // What a client does can turn on any value.
    const clients = code?.unknown.length ? [] : values.client && settings.clients;
    const inspection = inspect(document, card, { ...options, clients });
    const report = {
      path: input.name,
      ...(code && { line: code.line, unknown: code.unknown }),
      ...inspection,
      summary: { errors, warnings },
    };
    return { report, conceal: concealerFor(document) };
  });
  if (inspected.length === 0) {
    throw new UserError(`Cannot inspect ${input.name}. ${analysis.findings[0]?.message ?? "It is not an agent card."}`);
  }

  const formatScreens = (colours: Colours) =>
    inspected.map(({ report, conceal }) => formatScreen(report, conceal, colours)).join("\n");
  writeReport((colours) => (isJson ? formatInspectionJson(inspected) : formatScreens(colours)), values.output);
  return EXIT.clean;
}
