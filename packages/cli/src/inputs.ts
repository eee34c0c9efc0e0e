import { resolve } from "node:path";
import { UserError, type CardFile, type Source } from "@agent-card-lint/core";
import {
  describeFile,
  findCards,
  pathFrom,
  readRequired,
  type FoundCards,
  type Project,
} from "@agent-card-lint/core/node";
import { isUrl, parseHeaders, parseUrl, readUpToLimit, showUrl, type Header } from "@agent-card-lint/remote";
import { printProblem } from "./terminal.ts";

export const HEADER_FLAG = { header: { type: "string", multiple: true } } as const;

export const STDIN = "-";

/** One card to work on. For a URL, `name` and `file` are final only after `read`. */
export interface Input {
  /** As the report names it. */
  name: string;
  /** The absolute path, if it is a file. */
  path?: string;
  file: CardFile;
  /** Throws a `UserError` if it cannot. */
  read(): Source | Promise<Source>;
}

const STANDARD_INPUT: Input = { name: "<stdin>", file: {}, read: () => readUpToLimit(process.stdin) };

function fileInput(path: string, project: Project, isDiscovered: boolean): Input {
  const name = pathFrom(process.cwd(), path) || ".";
  return { name, path, file: describeFile(project.folder, path, isDiscovered), read: () => readRequired(path, name) };
}

function urlInput(text: string, { config: { target } }: Project, headers: Header[]): Input {
  const url = parseUrl(text);
  const input: Input = {
    name: showUrl(url),
    file: {},
    async read() {
      const { fetchCard } = await import("@agent-card-lint/remote/served");
      const { name, file, source, caveat } = await fetchCard(url, { headers, target });
      if (caveat !== undefined) printProblem(caveat);
      Object.assign(input, { name, file });
      return source;
    },
  };
  return input;
}

/** Refuses a `--header` that is malformed, or that none of the named inputs would use. */
export function checkHeaders(names: string[], flags: { header?: string[] }): Header[] {
  if (flags.header && !names.some(isUrl)) throw new UserError("--header is for URLs.");
  return parseHeaders(flags.header);
}

/** One file, URL or `-`. */
export function resolveInput(name: string, project: Project, flags: { header?: string[] }): Input {
  const headers = parseHeaders(flags.header);
  if (name === STDIN) return STANDARD_INPUT;
  return isUrl(name) ? urlInput(name, project, headers) : fileInput(resolve(name), project, false);
}

/** Turns the names on the command line into inputs. */
export function resolveInputs(
  names: string[],
  project: Project,
  flags: { header?: string[]; fix?: boolean; "dry-run"?: boolean },
): { inputs: Input[] } & Omit<FoundCards, "files"> {
  const headers = checkHeaders(names, flags);
  const urls = [...new Set(names.filter(isUrl))].map((url) => urlInput(url, project, headers));
  if (urls.length > 0 && flags.fix && !flags["dry-run"]) {
    throw new UserError("--fix cannot write to a URL. Fix the card's source, or add --dry-run to see the changes.");
  }
  const patterns = names.length > 0 ? names.filter((name) => name !== STDIN && !isUrl(name)) : ["."];
  const { files, ...searched } = findCards(patterns, process.cwd(), project);
  const inputs = [...files].map(([path, isDiscovered]) => fileInput(path, project, isDiscovered));
  return { inputs: [...(names.includes(STDIN) ? [STANDARD_INPUT] : []), ...inputs, ...urls], ...searched };
}
