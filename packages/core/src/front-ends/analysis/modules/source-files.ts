import * as posix from "pathe";
import { isBuildOutput } from "../../../config/build-output.ts";
import { extensionOf, isProjectFolder } from "../../../config/content-paths.ts";
import type { RepositoryFiles } from "../../../contract/repository.ts";
import { decodeText } from "../../../json/document.ts";
import { MAX_BYTES } from "../../../json/limits.ts";
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";

/** In a larger repository no importers are sought, and a fix that they could rely on waits. */
const MAX_ENTRIES = 200_000;

/** The source files of one version of a repository. Each is read once. */
export class SourceFiles {
  constructor(readonly repository: RepositoryFiles | undefined) {}

  /** Whether a file or a folder is there. This reads nothing. */
  has(path: string): boolean {
    const slash = path.lastIndexOf("/");
    return this.namesIn(path.slice(0, Math.max(slash, 0))).has(path.slice(slash + 1));
  }

  readonly namesIn = memoize((folder: string): ReadonlySet<string> => new Set(this.repository?.list(folder)));

  /** None for a file that is missing, too large or not UTF-8. */
  readonly textOf = memoize((path: string): string | undefined => {
    const source = this.has(path) ? this.repository?.read(path, MAX_BYTES) : undefined;
    const decoded = source === undefined ? undefined : decodeText(source);
    return decoded && "text" in decoded ? decoded.text : undefined;
  });

  /** The project's own files with one of the extensions, tests included. None where they cannot all be read cheaply. */
  withExtension(extensions: readonly string[]): string[] | undefined {
    const { repository } = this;
    return this.#allFiles()?.filter(
      (path) => extensions.includes(extensionOf(path)) && !(repository && isBuildOutput(path, repository)),
    );
  }

  readonly #allFiles = lazily((): string[] | undefined => {
    if (this.repository?.isRemote) return undefined;
    const [folders, files]: [string[], string[]] = [[""], []];
    for (const folder of folders) {
      for (const name of this.namesIn(folder)) {
        const path = posix.join(folder, name);
        // A listing does not tell files from folders. `agent.json` is a folder in `.well-known/agent.json/route.ts`.
        const isFile = /.\.[a-z]{1,4}$/.test(name);
        if (isFile) files.push(path);
        if (isFile ? folder.endsWith(".well-known") : isProjectFolder(name)) folders.push(path);
      }
      if (folders.length + files.length > MAX_ENTRIES) return undefined;
    }
    return files;
  });
}

export const sourceFilesOf = memoize((repository: RepositoryFiles) => new SourceFiles(repository), new WeakMap());
