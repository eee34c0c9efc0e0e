import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PlaceInRepository, RepositoryFiles } from "../contract/repository.ts";
import { memoize } from "../util/memoize.ts";
import { isCheckout } from "./git.ts";
import { ancestorsOf, isInside, pathFrom } from "./paths.ts";
import { logRead } from "./read-log.ts";

const MANIFESTS = ["pyproject.toml", "requirements.txt", "package.json", "go.mod"];

/** The files below a folder. A link that leads out of it is not followed. `onRead` gets each real path. */
export function filesOnDisk(root: string, onRead?: (path: string) => void): RepositoryFiles {
  let realRoot: string | undefined;
  const tryAt = <T>(path: string, look: (realPath: string) => T): T | undefined => {
    try {
      const realPath = realpathSync.native(join(root, path));
      return isInside((realRoot ??= realpathSync.native(root)), realPath) ? look(realPath) : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    list: (folder) => tryAt(folder, (realPath) => readdirSync(realPath)) ?? [],
    read: (path, maxBytes) =>
      tryAt(path, (realPath) => {
        logRead(realPath);
        onRead?.(realPath);
        const stats = statSync(realPath);
        return stats.isFile() && stats.size <= maxBytes ? readFileSync(realPath) : undefined;
      }),
  };
}

/** Without git, a repository reaches up to the project's folder or the nearest manifest, whichever is higher. */
function rootOf(folder: string, projectFolder: string): string {
  const ancestors = ancestorsOf(folder);
  const hasManifest = (ancestor: string) => MANIFESTS.some((name) => existsSync(join(ancestor, name)));
  const checkout = ancestors.find(isCheckout);
  if (checkout !== undefined) return checkout;
  const nearestPackage = ancestors.find(hasManifest) ?? folder;
  return isInside(projectFolder, nearestPackage) ? projectFolder : nearestPackage;
}

/** Lazy, since finding the root checks every folder above the file, and few cards need it. */
class PlaceOnDisk implements PlaceInRepository {
  constructor(
    private readonly disk: Disk,
    private readonly absolutePath: string,
  ) {}

  get files(): RepositoryFiles {
    return this.disk.filesAt(this.disk.rootOf(dirname(this.absolutePath)));
  }

  get path(): string {
    return pathFrom(this.disk.rootOf(dirname(this.absolutePath)), this.absolutePath);
  }
}

/** Finds the repository of each file on disk. Files that are placed by one `Disk` share what core learns from it. */
export class Disk {
  readonly rootOf = memoize((folder: string) => rootOf(folder, this.projectFolder));
  readonly #repositories = new Map<string, { value: RepositoryFiles }>();
  readonly #readPaths = new Set<string>();
  readonly filesAt = memoize(
    (root: string) => filesOnDisk(root, (path) => this.#readPaths.add(path)),
    this.#repositories,
  );

  constructor(private readonly projectFolder: string) {}

  placeOf(path: string): PlaceInRepository {
    return new PlaceOnDisk(this, path);
  }

  /** Call after writing a file. If core has read it, what core learnt is dropped, so that later cards see the new text. */
  forget(path: string): void {
    if (!this.#readPaths.has(realpathSync.native(path))) return;
    this.#repositories.clear();
    this.#readPaths.clear();
  }
}
