import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { CONFIG_FILE_NAME, isCodePath } from "@agent-card-lint/core";
import { ancestorsOf } from "@agent-card-lint/core/node";
import { DiskCache } from "./disk-cache.ts";
import { FilesView } from "./files-view.ts";
import { placeFindings, withoutRepeats, type PlacedFinding } from "./findings.ts";
import { findCodeCards, Importers } from "./importers.ts";
import { lintFile, type LintedFile } from "./lint-file.ts";
import { PacedTask } from "./paced-task.ts";
import { Projects, type ConfigFault } from "./projects.ts";

/** Long enough to take in the keystrokes that queued up during a lint. */
const DEBOUNCE_MS = 5;
const POLL_MS = 500;
/** How much of the time each background task may take, however large the project is. */
const POLL_SHARE = 0.02;
const SEARCH_SHARE = 0.2;

interface Result {
  dependencies: ReadonlySet<string>;
  linted?: LintedFile;
  fault?: ConfigFault;
}

export interface WorkspaceListener {
  onLinted: () => void;
  onFailure: (path: string, error: unknown) => void;
}

/** Keeps the results of the open files, and of the cards that import them, up to date. Its paths are absolute. */
export class Workspace {
  readonly #openTexts = new Map<string, string>();
  readonly #results = new Map<string, Result>();
  /** What has changed since the results were last brought up to date. */
  readonly #changed = new Set<string>();
  readonly #disk = new DiskCache();
  readonly #projects = new Projects();
  readonly #importers = new Importers();
  readonly #foldersToSearch = new Set<string>();
  readonly #search = new PacedTask(() => this.#findImporters(), SEARCH_SHARE);
  readonly #poll = new PacedTask(() => {
    this.checkDisk();
    if (this.#openTexts.size > 0) this.#poll.request(POLL_MS);
  }, POLL_SHARE);
  #debounce: NodeJS.Timeout | undefined;
  #lastUpdate = Promise.resolve();

  constructor(private readonly listener: WorkspaceListener) {}

  setFolders(folders: readonly string[]): void {
    this.#projects.workspaceFolders = folders;
    this.#invalidate(this.#results.keys());
  }

  open(path: string, text: string): void {
    this.checkDisk();
    this.edit(path, text);
    this.#invalidateListingsOf(path);
    this.#poll.request(POLL_MS);
    this.#searchAround(path);
  }

  edit(path: string, text: string): void {
    this.#openTexts.set(path, text);
    this.#invalidate([path]);
  }

  close(path: string): void {
    this.#openTexts.delete(path);
    this.#invalidate([path]);
    this.#invalidateListingsOf(path);
  }

  checkDisk(): void {
    const changed = this.#disk.dropChanged();
    if (changed.length === 0) return;
    this.#projects.forget();
    this.#invalidate(changed);
    if (!changed.some((path) => basename(path) === CONFIG_FILE_NAME)) return;
    for (const path of this.#openTexts.keys()) this.#searchAround(path);
  }

  /** Resolves once the results are those of the present texts. */
  async settle(): Promise<void> {
    while (this.#debounce) await this.#update();
    await this.#lastUpdate;
  }

  lintedAt(path: string): LintedFile | undefined {
    return this.#results.get(path)?.linted;
  }

  /** Those of the open cards, and all that stand in an open file. */
  get findings(): PlacedFinding[] {
    const all = [...this.#results.values()].flatMap(({ linted }) => (linted ? placeFindings(linted) : []));
    return withoutRepeats(all.filter(({ path, origin }) => this.#isOpen(path) || this.#isOpen(origin.path)));
  }

  get configFaults(): ConfigFault[] {
    const faults = [...this.#results.values()].flatMap(({ fault }) => fault ?? []);
    return [...new Map(faults.map((fault) => [fault.configPath, fault])).values()];
  }

  /** Lints a card as if one file had another text. */
  async tryText(cardPath: string, path: string, text: string): Promise<LintedFile | undefined> {
    return (await this.#lint(cardPath, new Map(this.#openTexts).set(path, text))).linted;
  }

  readonly #isOpen = (path: string): boolean => this.#openTexts.has(path);

  /** Looks for the cards that import a file, once the file itself has been linted. */
  #searchAround(path: string): void {
    const folder = isCodePath(path) ? this.#projects.workspaceFolderOf(path) : undefined;
    if (folder === undefined) return;
    this.#foldersToSearch.add(folder);
    this.#search.request();
  }

  #invalidateListingsOf(path: string): void {
    if (!existsSync(path)) this.#invalidate(ancestorsOf(dirname(path)));
  }

  #invalidate(paths: Iterable<string>): void {
    for (const path of paths) this.#changed.add(path);
    this.#debounce ??= setTimeout(() => void this.#update(), DEBOUNCE_MS);
  }

  /** Updates run one after another, since each may wait for a parser to load. */
  #update(): Promise<void> {
    clearTimeout(this.#debounce);
    this.#debounce = undefined;
    return (this.#lastUpdate = this.#lastUpdate.then(() => this.#lintStale()));
  }

  async #lintStale(): Promise<void> {
    const changed = [...this.#changed];
    this.#changed.clear();
    const wanted = new Set([...this.#openTexts.keys(), ...this.#importers.of(this.#isOpen)]);
    const unwanted = [...this.#results.keys()].filter((path) => !wanted.has(path));
    for (const path of unwanted) this.#results.delete(path);
    for (const path of wanted) {
      const known = this.#results.get(path);
      if (known && !changed.some((each) => each === path || known.dependencies.has(each))) continue;
      const result = await this.#lint(path, new Map(this.#openTexts));
      this.#results.set(path, result);
      this.#importers.record(path, result.linted);
    }
    if (unwanted.length > 0) this.#freeMemory();
    // Results that an edit has already outdated would stand at the wrong places.
    if (this.#changed.size === 0) this.listener.onLinted();
  }

  async #lint(path: string, openTexts: ReadonlyMap<string, string>): Promise<Result> {
    const view = new FilesView(this.#disk, openTexts);
    const { dependencies } = view;
    try {
      const outcome = await lintFile(path, openTexts.get(path), this.#projects, view);
      return outcome && "configPath" in outcome ? { dependencies, fault: outcome } : { dependencies, linted: outcome };
    } catch (error) {
      this.listener.onFailure(path, error);
      return { dependencies };
    }
  }

  async #findImporters(): Promise<void> {
    for (const folder of this.#foldersToSearch) {
      await this.settle();
      this.#foldersToSearch.delete(folder);
      try {
        for (const path of await findCodeCards(folder)) {
          // Lets the editor's messages in between two cards.
          await setImmediate();
          if (!this.#results.has(path))
            this.#importers.record(path, (await this.#lint(path, new Map(this.#openTexts))).linted);
        }
      } catch (error) {
        this.listener.onFailure(folder, error);
      }
    }
    this.#invalidate([]);
    await this.settle();
    this.#freeMemory();
  }

  #freeMemory(): void {
    const needed = new Set([...this.#results.values()].flatMap(({ dependencies }) => [...dependencies]));
    this.#disk.keepOnly((path) => needed.has(path));
    this.#projects.forget();
  }
}
