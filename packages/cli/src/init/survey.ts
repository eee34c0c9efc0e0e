import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import {
  analyse,
  CONFIG_FILE_NAME,
  findProjectSdk,
  codeLanguageOf,
  isProjectFolder,
  isPythonPath,
  resolveSettings,
  type Config,
} from "@agent-card-lint/core";
import { mayNameA2aLibrary, namesA2aLibrary, type CardWithSdk } from "@agent-card-lint/core/init";
import { CardSearch, diskOf, pathFrom, readLimited, walk } from "@agent-card-lint/core/node";
import { fileInput } from "@agent-card-lint/library/run";

export interface FoundFile {
  name: string;
  cards: CardWithSdk[];
  /** Whether the file has an error under a config. */
  failsUnder(config: Config): boolean;
}

/** The first file that brings in an A2A SDK or a framework. */
export function findA2aLibrary(folder: string): string | undefined {
  const isWanted = (path: string, isPlain: boolean) =>
    isPlain && mayNameA2aLibrary(pathFrom(folder, path)) && namesA2aLibrary(readLimited(path));
  const ignore = () => undefined;
  const [found] = walk(folder, isWanted, {
    isExcluded: (path) => !isProjectFolder(basename(path)),
    onConfig: ignore,
    // The search for cards has reported these.
    onFailure: ignore,
  });
  return found && pathFrom(folder, found);
}

const PYTHON_MANIFESTS = ["pyproject.toml", "requirements.txt", "setup.py", "Pipfile"];

/** Which toolchains the repository's root is set up for. */
export const toolchainsOf = (folder: string, cardPaths: string[]) => ({
  hasNode: existsSync(join(folder, "package.json")),
  hasPython: cardPaths.some(isPythonPath) || PYTHON_MANIFESTS.some((name) => existsSync(join(folder, name))),
});

/** Finds every card below a folder, and the SDK of the folder itself. */
export async function survey(folder: string) {
  const project = { folder, config: { search: "content" } } as const;
  const disk = diskOf(project);
  const search = new CardSearch(folder, project, disk);
  await search.addFolder(folder);

  const files: FoundFile[] = [];
  for (const path of search.files.keys()) {
    const input = fileInput(path, project, true);
    const content = await input.read();
    const analyseUnder = (config: Config) => analyse(content, resolveSettings(config), input.file);
    const { cards, isForeign } = analyseUnder({});
    if (isForeign) continue;
    const sdk = findProjectSdk(input.file.repository, codeLanguageOf(path));
    files.push({
      name: input.name,
      cards: cards.map((card) => ({ ...card, sdk })),
      failsUnder: (config) => analyseUnder(config).findings.some(({ severity }) => severity === "error"),
    });
  }
  const sdk = findProjectSdk(disk.placeOf(join(folder, CONFIG_FILE_NAME)));
  return { files, sdk, inOtherLanguages: search.inOtherLanguages, failures: search.failures };
}
