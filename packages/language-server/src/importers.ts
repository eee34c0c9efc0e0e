import { setImmediate, setTimeout } from "node:timers/promises";
import { isCodePath, UserError } from "@agent-card-lint/core";
import { CardSearch, Disk, loadProject } from "@agent-card-lint/core/node";
import type { LintedDocument } from "./lint-file.ts";
import { PacedTask } from "./paced-task.ts";

/** The share of the time that searches may take, however large the project is. */
const SEARCH_SHARE = 0.05;
/** Lets the diagnostics of a file that was just opened leave first. */
const SEARCH_DELAY_MS = 50;

interface ImporterHost {
  /** Resolves once the open files are linted. */
  settle: () => Promise<void>;
  /** Gives a function that lints files as they are at this moment. */
  newLinter: () => (path: string) => Promise<LintedDocument | undefined>;
  onSearched: () => Promise<void>;
  onFailure: (folder: string, error: unknown) => void;
}

/** The files of code that the CLI's search would parse. None where the config is faulty. */
async function shortlistIn(folder: string): Promise<string[]> {
  try {
    const project = loadProject(folder);
    const search = new CardSearch(folder, project, new Disk(project.folder));
    await search.addFolder(folder, () => Promise.resolve(true));
    return [...search.files.keys()].filter(isCodePath);
  } catch (error) {
    if (error instanceof UserError) return [];
    throw error;
  }
}

/** Knows which files each card imports, so that an open file can show the findings of a card that is not open. */
export class ImporterIndex {
  readonly #importsByCard = new Map<string, string[]>();
  readonly #foldersToSearch = new Set<string>();
  readonly #search = new PacedTask({ share: SEARCH_SHARE }, () => this.#searchFolders());

  constructor(private readonly host: ImporterHost) {}

  /** The cards that import any of these files. */
  of(paths: { has: (path: string) => boolean }): string[] {
    return [...this.#importsByCard]
      .filter(([, imports]) => imports.some((path) => paths.has(path)))
      .map(([card]) => card);
  }

  /** Keeps the last known imports of a card that has none now, as when it is half typed. */
  record(linted: LintedDocument | undefined): void {
    if (!linted?.analysis.listImports().length) return;
    this.#importsByCard.set(linted.path, linted.analysis.listImports().map(linted.resolve));
  }

  /** Finds a folder's cards in the background. */
  search(folder: string): void {
    this.#foldersToSearch.add(folder);
    this.#search.request();
  }

  async #searchFolders(): Promise<void> {
    await this.host.settle();
    await setTimeout(SEARCH_DELAY_MS);
    for (const folder of this.#foldersToSearch) {
      this.#foldersToSearch.delete(folder);
      const lint = this.host.newLinter();
      try {
        for (const path of await shortlistIn(folder)) {
          // Lets the editor's messages in between two files.
          await setImmediate();
          this.record(await lint(path));
        }
      } catch (error) {
        this.host.onFailure(folder, error);
      }
    }
    await this.host.onSearched();
  }
}
