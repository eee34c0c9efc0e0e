import { join } from "node:path";
import {
  analyse,
  CONFIG_FILE_NAME,
  isCodePath,
  isPythonPath,
  resolveSettings,
  type Config,
} from "@agent-card-lint/core";
import { findProjectSdk, type CardWithSdk } from "@agent-card-lint/core/init";
import { CardSearch, diskOf } from "@agent-card-lint/core/node";
import { fileInput } from "@agent-card-lint/library/run";

export interface FoundFile {
  name: string;
  cards: CardWithSdk[];
  /** Whether the file has an error under a config. */
  failsUnder(config: Config): boolean;
}

function languageOf(path: string) {
  if (!isCodePath(path)) return undefined;
  return isPythonPath(path) ? "python" : "javascript";
}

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
    const sdk = findProjectSdk(input.file.repository, languageOf(path));
    files.push({
      name: input.name,
      cards: cards.map((card) => ({ ...card, sdk })),
      failsUnder: (config) => analyseUnder(config).findings.some(({ severity }) => severity === "error"),
    });
  }
  return { files, sdk: findProjectSdk(disk.placeOf(join(folder, CONFIG_FILE_NAME))), failures: search.failures };
}
