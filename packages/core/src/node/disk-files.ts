import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { PlaceInRepository, RepositoryFiles } from "../contract/repository.ts";
import { memoize } from "../util/memoize.ts";
import { isCheckout } from "./git.ts";
import { ancestorsOf, isInside, pathFrom } from "./paths.ts";

const MANIFESTS = ["pyproject.toml", "requirements.txt", "package.json", "go.mod"];

/** The files below a folder. A link that leads out of it is not followed. */
export function filesOnDisk(root: string): RepositoryFiles {
  const tryAt = <T>(path: string, look: (realPath: string) => T): T | undefined => {
    try {
      const realPath = realpathSync(join(root, path));
      return isInside(realpathSync(root), realPath) ? look(realPath) : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    list: (folder) => tryAt(folder, (realPath) => readdirSync(realPath)) ?? [],
    read: (path, maxBytes) =>
      tryAt(path, (realPath) => {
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

/** Few cards need their repository, and finding its root takes a look at each folder above. So that waits until asked. */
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
  readonly filesAt = memoize(filesOnDisk);

  constructor(private readonly projectFolder: string) {}

  placeOf(path: string): PlaceInRepository {
    return new PlaceOnDisk(this, path);
  }
}
