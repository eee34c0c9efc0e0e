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
import { isUrl, parseUrl, readUpToLimit, showUrl, type Remote } from "@agent-card-lint/remote";
import { remoteFor, type RemoteFlags } from "./remote.ts";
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

export function fileInput(path: string, project: Project, isDiscovered: boolean, disk?: Disk): Input {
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

function urlInput(text: string, { config: { target } }: Project, remote: Remote): Input {
  const url = parseUrl(text);
  const input: Input = {
    name: showUrl(url),
    file: {},
    async read() {
      const { name, file, source, caveat } = await remote.fetchCard(url, target);
      if (caveat !== undefined) printProblem(caveat);
      Object.assign(input, { name, file });
      return source;
    },
  };
  return input;
}

/** Refuses a `--header` that no request would carry. */
export function checkHeaders(names: string[], flags: RemoteFlags): void {
  if (flags.header && !flags.probe && !names.some(isUrl)) throw new UserError("--header is for URLs and --probe.");
}

/** One file, URL or `-`. */
export function resolveInput(name: string, project: Project, flags: RemoteFlags): Input {
  const remote = remoteFor(flags);
  if (name === STDIN) return STANDARD_INPUT;
  return isUrl(name) ? urlInput(name, project, remote) : fileInput(resolve(name), project, false);
}

/** Turns the names on the command line into inputs. */
export async function resolveInputs(
  names: string[],
  project: Project,
  flags: RemoteFlags & { fix?: boolean; "dry-run"?: boolean },
): Promise<{ inputs: Input[]; search: CardSearch }> {
  checkHeaders(names, flags);
  const remote = remoteFor(flags);
  const urls = [...new Set(names.filter(isUrl))].map((url) => urlInput(url, project, remote));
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
