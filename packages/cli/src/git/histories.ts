import { lstatSync } from "node:fs";
import { join } from "node:path";
import {
  cardPathsOf,
  isCodePath,
  SearchScope,
  loadFrontEnd,
  loadFrontEndByContent,
  UserError,
  type CardFile,
  type Source,
} from "@agent-card-lint/core";
import { readVersion, unreadVersion, type FileVersion } from "@agent-card-lint/core/compare";
import {
  describeFile,
  Disk,
  filesOnDisk,
  isInside,
  pathFrom,
  readRequired,
  type Project,
} from "@agent-card-lint/core/node";
import type { Repository } from "./repository.ts";

type Read<T> = (path: string, content: Source, file: CardFile) => T;

/** Reads files as they are now and as they were at the fork. Paths start at the repository's root. */
export class Histories<T extends FileVersion> {
  readonly #cardPaths;
  readonly #scope;
  readonly #disk: Disk;

  /** `readOld` makes a version of a file at the fork. */
  constructor(
    private readonly repository: Repository,
    private readonly project: Project,
    private readonly readOld: Read<T>,
  ) {
    this.#cardPaths = cardPathsOf(project.config);
    const { root } = repository;
    const folder = isInside(root, project.folder) ? pathFrom(root, project.folder) : "";
    const toProjectPath = (path: string) => this.#inProject(path);
    this.#scope = new SearchScope(project.config, { files: filesOnDisk(root), folder, toProjectPath });
    this.#disk = new Disk(project.folder);
  }

  /** Whether the config's `files`, or else the usual names, match a path. */
  readonly isNamed = (path: string): boolean => this.#cardPaths.isCard(this.#inProject(path));

  /** Whether a search by content opens a path that no name matches. */
  readonly isSearched = (path: string): boolean => this.#scope.matchOf(path) === "content";

  /** A file before and after. One that moved has two histories, as deleted and as added. */
  async of(path: string, isCard = this.isNamed(path)) {
    const { modified, deleted, renamed } = this.repository.changes;
    const absolute = this.#absolute(path);
    const stats = deleted.has(path) ? undefined : lstatSync(absolute, { throwIfNoEntry: false });
    let content: Source | undefined;
    const readNow = () => (content ??= readRequired(absolute, this.#shown(path)));
    const isPresent = stats !== undefined || modified.has(path);
    const after = isPresent ? await this.#version(path, isCard, readNow, readVersion) : undefined;

    // Git calls a link untouched even where its target has changed. A sparse checkout leaves untouched files out.
    const differs = deleted.has(path) || modified.has(path) || stats?.isSymbolicLink() === true;
    const wasThere = this.repository.hadFile(path) && (differs || isPresent);
    const readThen = differs ? () => this.repository.readOld(path) : readNow;
    const readAtFork: Read<T> = (name, old, file) =>
      this.readOld(name, old, { ...file, repository: { files: this.repository.oldFiles, path } });
    const before = wasThere ? await this.#version(path, isCard, readThen, readAtFork) : undefined;
    const likelyOldPath = renamed.get(path);
    return { before, after, likelyOldPath: likelyOldPath && this.#shown(likelyOldPath) };
  }

  /** One bad file never stops the others. */
  async #version<V>(path: string, isCard: boolean, getContent: () => Source, read: Read<V>): Promise<V | FileVersion> {
    const file = describeFile(this.project.folder, this.#absolute(path), true, this.#disk);
    try {
      const content = getContent();
      file.frontEnd =
        isCard && !isCodePath(path) ? await loadFrontEnd(path) : await loadFrontEndByContent(path, content);
      return read(this.#shown(path), content, file);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      return unreadVersion(this.#shown(path), file, error.message);
    }
  }

  #absolute(path: string): string {
    return join(this.repository.root, path);
  }

  #inProject(path: string): string {
    return pathFrom(this.project.folder, this.#absolute(path));
  }

  #shown(path: string): string {
    return pathFrom(process.cwd(), this.#absolute(path));
  }
}
