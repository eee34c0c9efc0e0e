import { statSync } from "node:fs";
import { UserError, type Settings } from "@agent-card-lint/core";
import { isUrl } from "@agent-card-lint/remote";
import type { Input } from "@agent-card-lint/library/run";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { CONFIG_FLAGS, configure } from "../configure.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { checkHeaders, HEADER_FLAG, resolveInput, resolveInputs, STDIN } from "../inputs.ts";
import { formatOverview, worstFirst } from "../inspect/overview.ts";
import { formatInspectionJson, inspectInput, type InspectedCard, type UnreadFile } from "../inspect/report.ts";
import { formatScreen } from "../inspect/screen.ts";
import { chooseFormat, OUTPUT_FLAGS, refuseInputAsOutput, writeReport } from "../output.ts";
import { printProblem, type Colours } from "../terminal.ts";

const FLAGS = {
  ...HELP_FLAG,
  ...CONFIG_FLAGS,
  ...HEADER_FLAG,
  ...OUTPUT_FLAGS,
} as const;

interface InspectRequest {
  settings: Settings;
  /** The clients to predict. None for all of them. */
  clients: readonly string[] | undefined;
  isJson: boolean;
  output: string | undefined;
}

function isOneInput(name: string): boolean {
  if (name === STDIN || isUrl(name)) return true;
  try {
    return !statSync(name).isDirectory();
  } catch {
    // It may be a glob. If not, the search says why it cannot be read.
    return false;
  }
}

async function inspectOne(input: Input, { settings, clients, isJson, output }: InspectRequest): Promise<ExitCode> {
  refuseInputAsOutput(output, [input]);
  const { cards, unread } = await inspectInput(input, settings, clients);
  if (cards.length === 0) {
    throw new UserError(`Cannot inspect ${input.name}. ${unread?.notInspected ?? "It is not an agent card."}`);
  }
  const formatScreens = (colours: Colours) =>
    cards.map((card) => formatScreen(card, settings.clients, colours)).join("\n");
  writeReport(
    (colours) => (isJson ? formatInspectionJson(cards, [], cards.length > 1) : formatScreens(colours)),
    output,
  );
  return EXIT.clean;
}

async function inspectMany(inputs: Input[], searchFailures: string[], request: InspectRequest): Promise<ExitCode> {
  const { settings, clients, isJson, output } = request;
  refuseInputAsOutput(output, inputs);
  const cards: InspectedCard[] = [];
  const unread: UnreadFile[] = [];
  const failures = [...searchFailures];
  for (const input of inputs) {
    try {
      const inspected = await inspectInput(input, settings, clients);
      cards.push(...inspected.cards);
      if (inspected.unread) unread.push(inspected.unread);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      failures.push(error.message);
    }
  }
  if (cards.length + unread.length > 0) {
    const render = (colours: Colours) =>
      isJson
        ? formatInspectionJson(worstFirst(cards, settings.clients), unread, true)
        : formatOverview(worstFirst(cards, settings.clients), unread, settings.clients, colours);
    writeReport(render, output);
  } else if (failures.length === 0) throw new UserError("No agent card found.");
  for (const failure of failures) printProblem(failure);
  return failures.length > 0 ? EXIT.failure : EXIT.clean;
}

export async function inspectCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("inspect");
  const isJson = chooseFormat(values, ["pretty", "json"]) === "json";
  checkHeaders(positionals, values);
  const { project, settings } = configure(values);
  const clients = isJson && values.client ? settings.clients : undefined;
  const request = { settings, clients, isJson, output: values.output };

  const [name, ...others] = positionals;
  if (name !== undefined && others.length === 0 && isOneInput(name)) {
    return inspectOne(resolveInput(name, project, values), request);
  }
  const { inputs, search } = await resolveInputs(positionals, project, values);
  return inspectMany(inputs, search.failures, request);
}
