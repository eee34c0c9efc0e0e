import { nearMiss, rulePage, RULES, UserError } from "@agent-card-lint/core";
import { CHANGE_KINDS } from "@agent-card-lint/core/compare";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";

/** A rule, or a kind of change that `diff` reports. */
interface Topic {
  name: string;
  level: string;
  summary: string;
  /** Further text that a search reads. */
  details: string[];
  page(): string;
}

const RULE_TOPICS = RULES.map((rule): Topic => ({
  name: rule.name,
  level: rule.severity,
  summary: rule.summary,
  details: [rule.why, ...Object.values(rule.messages)],
  page: () => rulePage(rule),
}));

const CHANGE_TOPICS = CHANGE_KINDS.map(({ id, level, summary }): Topic => ({
  name: id,
  level,
  summary,
  details: [],
  page: () => `${id} is a ${level} change, which diff reports. ${summary}\n`,
}));

const TOPICS = [...RULE_TOPICS, ...CHANGE_TOPICS];

function formatList(topics: Topic[]): string {
  const widthOf = (key: "name" | "level") => Math.max(...topics.map((topic) => topic[key].length));
  const [nameWidth, levelWidth] = [widthOf("name"), widthOf("level")];
  return topics
    .map(({ name, level, summary }) => `${name.padEnd(nameWidth)}  ${level.padEnd(levelWidth)}  ${summary}\n`)
    .join("");
}

/** So that "api key" finds `apiKey`, and "media type" finds `media-type`. */
const searchable = (text: string): string => text.toLowerCase().replace(/[-_]/g, " ");

/** The topics that hold every word. Those with the words in their name or summary come first. */
function search(topics: Topic[], query: string): Topic[] {
  const words = searchable(query).split(" ");
  const holdsWords = (texts: string[]) => words.every((word) => searchable(texts.join(" ")).includes(word));
  const closest = topics.filter(({ name, summary }) => holdsWords([name, summary]));
  const all = topics.filter(({ name, summary, details }) => holdsWords([name, summary, ...details]));
  return [...new Set([...closest, ...all])];
}

function explain(written: string[]): string {
  const names = written.map((name) => name.replace(/^agent-card\//, ""));
  const named = names.flatMap((name) => TOPICS.find((topic) => topic.name === name) ?? []);
  if (named.length === names.length) return named.map((topic) => topic.page()).join("\n");

  const known = TOPICS.map(({ name }) => name);
  const unknown = names.find((name) => !known.includes(name)) ?? "";
  const meant = nearMiss(unknown, known);
  const isMisspelledName = unknown.includes("-") && meant !== undefined;
  const found = [RULE_TOPICS, CHANGE_TOPICS].flatMap((topics) => search(topics, names.join(" ")));
  if (isMisspelledName || found.length === 0) {
    const advice = meant === undefined ? '"agent-card-lint explain" lists them.' : `Did you mean "${meant}"?`;
    throw new UserError(`There is no rule "${unknown}". ${advice}`);
  }
  const [only, ...others] = found;
  if (only && others.length === 0) return only.page();
  return `${formatList(found)}\nRun "agent-card-lint explain NAME" to read about one.\n`;
}

export function explainCommand(args: string[]): ExitCode {
  const { values, positionals } = parseArguments(args, HELP_FLAG);
  if (values.help) return printHelp("explain");
  process.stdout.write(positionals.length > 0 ? explain(positionals) : formatList(RULE_TOPICS));
  return EXIT.clean;
}
