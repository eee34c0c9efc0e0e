import { existsSync } from "node:fs";
import { CONFIG_FILE_NAME, plural, printableLine, UserError, type Config } from "@agent-card-lint/core";
import { describeSdk, fittingTarget, STARTER_CARD } from "@agent-card-lint/core/init";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { createFile } from "../create-file.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { snippetsFor } from "../init/snippets.ts";
import { findA2aLibrary, survey, toolchainsOf, type FoundFile } from "../init/survey.ts";
import { printProblem } from "../terminal.ts";

const STARTER_NAME = "agent-card.json";

const createJson = (name: string, value: object): void => {
  createFile(name, `${JSON.stringify(value, null, 2)}\n`);
};

function describeCards(files: FoundFile[]): string[] {
  if (files.length === 0) return ["Found no agent card that is written out in JSON or in code."];
  const names = files.map(({ name, cards }) => (cards.length > 1 ? `  ${name} (${cards.length} cards)` : `  ${name}`));
  return [`Found agent cards in ${plural(files.length, "file")}:`, ...names];
}

function describeConfig({ target }: Config): string {
  const wrote = `Wrote ${CONFIG_FILE_NAME}, with "search": "content"`;
  if (target === undefined) return `${wrote}. It has no "target", so each card is held to its own A2A version.`;
  return `${wrote} and "target": "${target}".${target === "0.3" ? " Change that when the server speaks A2A 1.0." : ""}`;
}

const describeNoStarter = (library: string): string =>
  `Wrote no starter card, which nothing would serve: ${library} shows that the agent builds its own when it runs.`;

/** Gives what to tell the user. A file of that name which the search left out, as git ignores it, stays as it is. */
function addStarter(): string {
  if (existsSync(STARTER_NAME)) return `Left ${STARTER_NAME} as it is. List it under "files" to have it checked.`;
  createJson(STARTER_NAME, STARTER_CARD);
  return `Wrote ${STARTER_NAME}. Run agent-card-lint to see the blanks that are left to fill in.`;
}

export async function initCommand(args: string[]): Promise<ExitCode> {
  const { values, positionals } = parseArguments(args, HELP_FLAG);
  if (values.help) return printHelp("init");
  if (positionals.length > 0) throw new UserError("init takes no path. Run it in the repository's root.");
  if (existsSync(CONFIG_FILE_NAME)) {
    throw new UserError(`${CONFIG_FILE_NAME} exists already, and init overwrites nothing. Remove it to start afresh.`);
  }

  const { files, sdk, inOtherLanguages, failures } = await survey(process.cwd());
  const cards = files.flatMap((file) => file.cards);
  const library = cards.length === 0 ? (findA2aLibrary(process.cwd()) ?? sdk?.path ?? inOtherLanguages[0]) : undefined;
  const needsStarter = library === undefined && files.length === 0;
  const config: Config = { search: "content", target: needsStarter ? "1.0" : fittingTarget(cards, sdk) };
  createJson(CONFIG_FILE_NAME, config);

  const sdks = new Set([sdk, ...cards.map((card) => card.sdk)].flatMap((each) => (each ? describeSdk(each) : [])));
  const failing = files.filter((file) => file.failsUnder(config)).length;
  const lines = [
    ...describeCards(files),
    ...(sdks.size > 0 ? [...sdks].map((each) => `SDK: ${each}`) : ["Found no official A2A SDK."]),
    describeConfig(config),
    ...(library === undefined ? [] : [describeNoStarter(library)]),
    ...(needsStarter ? [addStarter()] : []),
    ...(failing > 0
      ? [`Errors in ${plural(failing, "file")}: run agent-card-lint. The workflow below fails only on new ones.`]
      : []),
  ];
  const paths = files.map(({ name }) => name);
  const snippets = snippetsFor({
    paths,
    ...toolchainsOf(process.cwd(), paths),
    hasOldErrors: failing > 0,
    isServedOnly: library !== undefined,
  });
  const sections = [
    lines.map(printableLine).join("\n"),
    ...snippets.map(({ heading, text }) => `${heading}:\n\n${text.replace(/^(?=.)/gm, "  ")}`),
    "OWNER and REF are the owner of your copy of agent-card-lint on GitHub, and a commit in it.",
  ];
  process.stdout.write(`${sections.join("\n\n")}\n`);
  failures.forEach(printProblem);
  return failures.length > 0 ? EXIT.failure : EXIT.clean;
}
