import { isCodePath, UserError } from "@agent-card-lint/core";
import { CardSearch, Disk, loadProject } from "@agent-card-lint/core/node";
import type { LintedFile } from "./lint-file.ts";

/** The files of code in which the CLI's search finds a card. None where the config is faulty. */
export async function findCodeCards(folder: string): Promise<string[]> {
  try {
    const project = loadProject(folder);
    const search = new CardSearch(folder, project, new Disk(project.folder));
    await search.addFolder(folder);
    return [...search.files.keys()].filter(isCodePath);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Remembers what each card was read from, so that an open file can show the findings of a card that is not open. */
export class Importers {
  readonly #importsByCard = new Map<string, string[]>();

  /** Keeps the last known imports of a card that has none now, as when it is half typed. */
  record(path: string, linted: LintedFile | undefined): void {
    if (linted?.analysis.imports.length) this.#importsByCard.set(path, linted.analysis.imports.map(linted.resolve));
  }

  of(isWanted: (path: string) => boolean): string[] {
    return [...this.#importsByCard].filter(([, imports]) => imports.some(isWanted)).map(([path]) => path);
  }
}
