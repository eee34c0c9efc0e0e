import * as posix from "pathe";
import type { RepositoryFiles } from "../contract/repository.ts";
import { textOf } from "../util/bytes.ts";
import { memoize } from "../util/memoize.ts";
import { foldersUpFrom, type Ecosystem, type ManifestFormat } from "./ecosystem.ts";
import type { VersionRange } from "./ranges.ts";

/** What one entry of a manifest or lock file says of the SDK. */
export interface Statement {
  path: string;
  range: VersionRange;
}

export interface Statements {
  /** The nearest folder whose files name the SDK. */
  folder: string;
  /** The most trusted first. */
  required: Statement[];
  locked: Statement[];
}

const MAX_MANIFEST_BYTES = 16 * 1024 * 1024;
const MAX_ENTRIES = 20;

function namesIn(files: RepositoryFiles, folder: string): string[] {
  const names = files.list(folder);
  const below = names.includes("requirements") ? files.list(posix.join(folder, "requirements")) : [];
  return [...names, ...below.map((name) => `requirements/${name}`)].sort();
}

/** Makes a search for what the files at or above a folder say of one language's SDK. It lists each folder once. */
export function statementFinder(files: RepositoryFiles, { formats, mention }: Ecosystem) {
  const manifestsIn = memoize((folder: string) => {
    const names = namesIn(files, folder);
    return formats.flatMap((format) =>
      names.filter((name) => format.fileName.test(name)).map((name) => ({ path: posix.join(folder, name), format })),
    );
  });

  const read = (path: string, format: ManifestFormat, project: string): Statement[] => {
    const text = textOf(files.read(path, MAX_MANIFEST_BYTES) ?? "");
    if (!mention.test(text)) return [];
    try {
      const ranges = format.read(text, posix.relative(`/${posix.dirname(path)}`, `/${project}`));
      return ranges.slice(0, MAX_ENTRIES).map((range) => ({ path, range }));
    } catch {
      return [];
    }
  };

  const statementsOf = memoize((project: string): Statements | undefined => {
    let found: Statements | undefined;
    for (const folder of foldersUpFrom(project)) {
      const locks = manifestsIn(folder).filter(({ format }) => format.isLock);
      const manifests = found ? [] : manifestsIn(folder).filter(({ format }) => !format.isLock);
      const required = manifests.flatMap(({ path, format }) => read(path, format, project));
      const locked = locks.flatMap(({ path, format }) => read(path, format, project));
      if (required.length + locked.length > 0) found = { folder, required, ...found, locked };
      // A lock file lists all that its project installs, so what lies above it belongs to another project.
      if (locks.length > 0) break;
    }
    return found;
  });

  return (start: string): Statements | undefined => {
    const project = foldersUpFrom(start).find((folder) => manifestsIn(folder).length > 0);
    return project === undefined ? undefined : statementsOf(project);
  };
}
