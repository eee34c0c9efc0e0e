import { resolve } from "node:path";
import {
  isCodePath,
  loadFrontEnd,
  loadFrontEndByContent,
  UserError,
  type CardFile,
  type Source,
} from "@agent-card-lint/core";
import { CardSearch, describeFile, Disk, pathFrom, readRequired, type Project } from "@agent-card-lint/core/node";
import { isUrl, parseHeaders, parseUrl, readUpToLimit, showUrl, type Header } from "@agent-card-lint/remote";
import { printProblem } from "./terminal.ts";

export const HEADER_FLAG = { header: { type: "string", multiple: true } } as const;

export const STDIN = "-";

/** One file or URL to work on. For a URL or code, `name` and `file` are final only after `read`. */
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

function fileInput(path: string, project: Project, isDiscovered: boolean, disk?: Disk): Input {
  const name = pathFrom(process.cwd(), path) || ".";
  const file = describeFile(project.folder, path, isDiscovered, disk);
  const readCode = async () => {
    const content = readRequired(path, name);
    // What a glob matched may be any of a project's files, and most need no parser.
    file.frontEnd = isDiscovered ? await loadFrontEndByContent(path, content) : await loadFrontEnd(path);
    return content;
  };
  return { name, path, file, read: isCodePath(path) ? readCode : () => readRequired(path, name) };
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
export async function resolveInputs(
  names: string[],
  project: Project,
  flags: { header?: string[]; fix?: boolean; "dry-run"?: boolean },
): Promise<{ inputs: Input[]; search: CardSearch }> {
  const headers = checkHeaders(names, flags);
  const urls = [...new Set(names.filter(isUrl))].map((url) => urlInput(url, project, headers));
  if (urls.length > 0 && flags.fix && !flags["dry-run"]) {
    throw new UserError("--fix cannot write to a URL. Fix the card's source, or add --dry-run to see the changes.");
  }
  const patterns = names.length > 0 ? names.filter((name) => name !== STDIN && !isUrl(name)) : ["."];
  const disk = new Disk(project.folder);
  const search = new CardSearch(process.cwd(), project, disk);
  for (const pattern of patterns) await search.add(pattern);
  const inputs = [...search.files].map(([path, isDiscovered]) => fileInput(path, project, isDiscovered, disk));
  return { inputs: [...(names.includes(STDIN) ? [STANDARD_INPUT] : []), ...inputs, ...urls], search };
}
