import { existsSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setImmediate } from "node:timers/promises";
import { CONFIG_FILE_NAME, isCodePath } from "@agent-card-lint/core";
import { ancestorsOf } from "@agent-card-lint/core/node";
import { DiskCache } from "./disk-cache.ts";
import { FilesView } from "./files-view.ts";
import { placeFindings, withoutRepeats, type PlacedFinding } from "./findings.ts";
import { ImporterIndex } from "./importers.ts";
import { lintFile, type LintedDocument } from "./lint-file.ts";
import { PacedTask } from "./paced-task.ts";
import { Projects, type ConfigFault } from "./projects.ts";

/** Long enough to take in the keystrokes that queued up during a lint. */
const DEBOUNCE_MS = 5;
const POLL_MS = 500;
/** The share of the time that polling may take, however large the project is. */
const POLL_SHARE = 0.02;

interface LintResult {
  dependencies: ReadonlySet<string>;
  linted?: LintedDocument;
  fault?: ConfigFault;
}

interface WorkspaceListener {
  onLinted: () => void;
  onFailure: (path: string, error: unknown) => void;
}

/** Keeps the results of the open files, and of the cards that import them, up to date. Its paths are absolute. */
export class Workspace {
  readonly #openTexts = new Map<string, string>();
  readonly #results = new Map<string, LintResult>();
  /** The files whose results rest on something that has changed since. */
  readonly #stale = new Set<string>();
  /** What has changed since the last update began. */
  #changed = new Set<string>();
  readonly #disk = new DiskCache();
  readonly #projects = new Projects();
  readonly #importers: ImporterIndex;
  readonly #poll = new PacedTask({ share: POLL_SHARE, leastDelayMs: POLL_MS }, () => {
    this.checkDisk();
    if (this.#openTexts.size > 0) this.#poll.request();
  });
  #debounce: NodeJS.Timeout | undefined;
  #lastUpdate = Promise.resolve();

  constructor(private readonly listener: WorkspaceListener) {
    this.#importers = new ImporterIndex({
      settle: () => this.settle(),
      newLinter: () => {
        // One view for all, so that core follows each import once.
        const view = this.#newView();
        return async (path) => (this.#results.get(path) ?? (await this.#lint(path, view))).linted;
      },
      onSearched: async () => {
        await this.#update();
        await this.settle();
        this.#freeMemory();
      },
      onFailure: listener.onFailure,
    });
  }

  setFolders(folders: readonly string[]): void {
    this.#projects.workspaceFolders = folders;
    this.#invalidate(this.#results.keys());
  }

  open(path: string, text: string): void {
    this.checkDisk();
    this.edit(path, text);
    this.#invalidateListingsOf(path);
    this.#poll.request();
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
    const update = this.#debounce ? this.#update() : this.#lastUpdate;
    await update;
    if (this.#debounce || update !== this.#lastUpdate) await this.settle();
  }

  lintedAt(path: string): LintedDocument | undefined {
    return this.#results.get(path)?.linted;
  }

  /** Each finding whose card is open, or that stands in an open file. */
  get findings(): PlacedFinding[] {
    const all = [...this.#results.values()].flatMap(({ linted }) => (linted ? placeFindings(linted) : []));
    return withoutRepeats(
      all.filter(({ path, origin }) => this.#openTexts.has(path) || this.#openTexts.has(origin.path)),
    );
  }

  get configFaults(): ConfigFault[] {
    const faults = [...this.#results.values()].flatMap(({ fault }) => fault ?? []);
    return [...new Map(faults.map((fault) => [fault.configPath, fault])).values()];
  }

  /** Lints a card as if one file had another text. */
  async tryText(cardPath: string, path: string, text: string): Promise<LintedDocument | undefined> {
    return (await this.#lint(cardPath, this.#newView([path, text]))).linted;
  }

  #searchAround(path: string): void {
    const folder = isCodePath(path) ? this.#projects.workspaceFolderOf(path) : undefined;
    if (folder !== undefined) this.#importers.search(folder);
  }

  /** A file that is open but not saved yet counts as an entry of its folder. */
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
    return (this.#lastUpdate = this.#lastUpdate.then(() => this.#refreshAll()));
  }

  /**
   * One edit can outdate most results, since a card also depends on the files that may import it. So the edited file
   * and the cards that import it are answered first. The rest follow, unless another edit arrives.
   */
  async #refreshAll(): Promise<void> {
    const changed = this.#changed;
    this.#changed = new Set();
    const wanted = new Set([...this.#openTexts.keys(), ...this.#importers.of(this.#openTexts)]);
    const closed = [...this.#results.keys()].filter((path) => !wanted.has(path));
    for (const path of closed) this.#results.delete(path);
    if (closed.length > 0) this.#freeMemory();
    for (const [path, { dependencies }] of this.#results) {
      if (changed.has(path) || [...changed].some((each) => dependencies.has(each))) this.#stale.add(path);
    }

    const isOutdated = (path: string) => wanted.has(path) && (this.#stale.has(path) || !this.#results.has(path));
    for (const path of [...changed, ...this.#importers.of(changed)]) if (isOutdated(path)) await this.#refresh(path);
    this.#notify();
    const others = [...wanted].filter(isOutdated);
    for (const path of others) {
      await setImmediate();
      if (this.#changed.size > 0) return;
      await this.#refresh(path);
    }
    if (others.length > 0) this.#notify();
  }

  async #refresh(path: string): Promise<void> {
    const result = await this.#lint(path, this.#newView());
    this.#results.set(path, result);
    this.#stale.delete(path);
    this.#importers.record(result.linted);
  }

  /** Results that an edit has already outdated would stand at the wrong places. */
  #notify(): void {
    if (this.#changed.size === 0) this.listener.onLinted();
  }

  #newView(...otherTexts: [path: string, text: string][]): FilesView {
    return new FilesView(this.#disk, new Map([...this.#openTexts, ...otherTexts]));
  }

  async #lint(path: string, view: FilesView): Promise<LintResult> {
    const { dependencies } = view;
    try {
      const outcome = await lintFile(path, this.#projects, view);
      return outcome && "configPath" in outcome ? { dependencies, fault: outcome } : { dependencies, linted: outcome };
    } catch (error) {
      this.listener.onFailure(path, error);
      return { dependencies };
    }
  }

  #freeMemory(): void {
    const needed = new Set([...this.#results.values()].flatMap(({ dependencies }) => [...dependencies]));
    this.#disk.keepOnly((path) => needed.has(path));
    this.#projects.forget();
  }
}
