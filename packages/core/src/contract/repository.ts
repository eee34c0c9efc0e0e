import type { Source } from "../json/document.ts";

/**
 * The files of one version of a repository: on disk, in a git commit or behind GitHub's API. Paths start at its root,
 * which is `""`, and have forward slashes. Core caches what it learns for as long as this object lives.
 */
export interface RepositoryFiles {
  /** Set where a read can cost an API request. Core then seeks no importers, and holds back the fixes that they could rely on. */
  readonly isRemote?: boolean;
  /** The names of the files and folders in a folder. None if there is no such folder. */
  list(folder: string): readonly string[];
  /** None if the file is missing, cannot be read, lies outside the repository or has more than `maxBytes`. */
  read(path: string, maxBytes: number): Source | undefined;
}

export interface PlaceInRepository {
  files: RepositoryFiles;
  path: string;
}
