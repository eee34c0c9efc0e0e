import nativePaths, { type PlatformPath } from "node:path";

export const toSlashes = (path: string, separator = nativePaths.sep): string =>
  separator === "/" ? path : path.replaceAll(separator, "/");

/** A path from a folder, with forward slashes on every system. Both are absolute. One on another drive stays so. */
export function pathFrom(folder: string, path: string, paths: PlatformPath = nativePaths): string {
  const isBelow = path.startsWith(folder + paths.sep);
  return toSlashes(isBelow ? path.slice(folder.length + 1) : paths.relative(folder, path), paths.sep);
}

/** A folder and those above it, nearest first. Those of a relative path end with `.`. */
export function ancestorsOf(folder: string): string[] {
  const parent = nativePaths.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestorsOf(parent)];
}

export const isInside = (folder: string, path: string): boolean =>
  !/^(?:\.\.(?:\/|$)|\w:)/.test(pathFrom(folder, path));

/** The names in each folder of some relative paths with forward slashes. The root is `""`. */
export function foldersOf(paths: Iterable<string>): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const path of paths) {
    const names = path.split("/");
    for (const [depth, name] of names.entries()) {
      const folder = names.slice(0, depth).join("/");
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(name));
    }
  }
  return folders;
}
