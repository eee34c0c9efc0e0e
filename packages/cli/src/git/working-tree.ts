import { lstatSync } from "node:fs";
import { join } from "node:path";
import { cardPathsOf, isCodePath, SearchScope, type RepositoryFiles, type Source } from "@agent-card-lint/core";
import type { StoredFile, TrackedFile } from "@agent-card-lint/core/history";
import { describeFile, diskOf, isInside, pathFrom, readRequired, type Project } from "@agent-card-lint/core/node";
import type { Fork } from "./fork.ts";

/** The files of the working tree, each with its version at the fork. Paths start at the repository's root. */
export class WorkingTree {
  readonly #cardPaths;
  readonly #scope: SearchScope;

  constructor(
    private readonly fork: Fork,
    private readonly project: Project,
  ) {
    const { root, files: oldFiles } = fork;
    const list = (folder: string) => [...oldFiles.list(folder), ...diskOf(project).filesAt(root).list(folder)];
    const folder = isInside(root, project.folder) ? pathFrom(root, project.folder) : "";
    const toProjectPath = (path: string) => pathFrom(project.folder, join(root, path));
    this.#cardPaths = cardPathsOf(project.config);
    this.#scope = new SearchScope(project.config, { files: { list }, folder, toProjectPath });
  }

  /** A name counts in the whole repository, and the content only in the config's folder. */
  readonly isNamed = (path: string): boolean =>
    this.#cardPaths.isCard(pathFrom(this.project.folder, join(this.fork.root, path)));

  readonly isSearched = (path: string): boolean => this.#scope.matchOf(path) === "content";

  at(path: string, isCard = this.isNamed(path)): TrackedFile {
    const { fork, project } = this;
    const { modified, deleted, renamed } = fork.changes;
    const absolute = join(fork.root, path);
    const name = this.#nameOf(path);
    const disk = diskOf(project);
    const stats = deleted.has(path) ? undefined : lstatSync(absolute, { throwIfNoEntry: false });
    const isPresent = stats !== undefined || modified.has(path);
    // Git calls a link untouched even where its target has changed. A sparse checkout leaves untouched files out.
    const differs = deleted.has(path) || modified.has(path) || stats?.isSymbolicLink() === true;
    const wasThere = fork.files.tree.has(path) && (differs || isPresent);
    const stored = (content: Source, files: RepositoryFiles): StoredFile => ({
      content,
      inRepository: (work) => work({ files, path }),
    });
    const oldPath = renamed.get(path);
    return {
      name,
      file: describeFile(project.folder, absolute, true, disk),
      isByContent: !isCard || isCodePath(path),
      before: () =>
        wasThere ? stored(differs ? fork.read(path) : readRequired(absolute, name), fork.files) : undefined,
      after: () => (isPresent ? stored(readRequired(absolute, name), disk.filesAt(fork.root)) : undefined),
      likelyOldPath: oldPath && this.#nameOf(oldPath),
    };
  }

  #nameOf(path: string): string {
    return pathFrom(process.cwd(), join(this.fork.root, path));
  }
}
