import { relative } from "node:path";
import { isCodePath, loadFrontEnd, loadFrontEndByContent, type CardFile, type Source } from "@agent-card-lint/core";
import { CardSearch, describeFile, diskOf, pathFrom, readRequired, type Project } from "@agent-card-lint/core/node";
import { isUrl, parseUrl, showUrl, type Remote } from "@agent-card-lint/remote";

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

export interface FoundInputs {
  inputs: Input[];
  search: CardSearch;
  /** Whether the names stand for the project's folder, and nothing else. */
  isWholeProject: boolean;
}

type Warn = (caveat: string) => void;

export function fileInput(path: string, project: Project, isDiscovered: boolean): Input {
  const name = pathFrom(process.cwd(), path) || ".";
  const file = describeFile(project.folder, path, isDiscovered, diskOf(project));
  const readCode = async () => {
    const content = readRequired(path, name);
    // What a glob matched may be any of a project's files, and most need no parser.
    file.frontEnd = isDiscovered ? await loadFrontEndByContent(path, content) : await loadFrontEnd(path);
    return content;
  };
  return { name, path, file, read: isCodePath(path) ? readCode : () => readRequired(path, name) };
}

/** `warn` gets a sentence if the card that was found may not be the one that was meant. */
export function urlInput(text: string, { config: { target } }: Project, remote: Remote, warn: Warn): Input {
  const url = parseUrl(text);
  const input: Input = {
    name: showUrl(url),
    file: {},
    async read() {
      const { name, file, source, caveat } = await remote.fetchCard(url, target);
      if (caveat !== undefined) warn(caveat);
      Object.assign(input, { name, file });
      return source;
    },
  };
  return input;
}

/**
 * The inputs for files, folders, globs and URLs. No name at all stands for the working directory.
 * `given` has the names that mean something else to the host, such as `-`.
 */
export async function findInputs(
  names: readonly string[],
  project: Project,
  remote: Remote,
  warn: Warn,
  given: ReadonlyMap<string, Input> = new Map(),
): Promise<FoundInputs> {
  const wanted = [...new Set(names.length > 0 ? names : ["."])];
  const urls = wanted.filter(isUrl).map((url) => urlInput(url, project, remote, warn));
  const search = new CardSearch(process.cwd(), project, diskOf(project));
  for (const name of wanted) if (!isUrl(name) && !given.has(name)) await search.add(name);
  const files = [...search.files].map(([path, isDiscovered]) => fileInput(path, project, isDiscovered));
  return {
    inputs: [...wanted.flatMap((name) => given.get(name) ?? []), ...files, ...urls],
    search,
    isWholeProject: wanted.every((name) => relative(project.folder, name) === ""),
  };
}
