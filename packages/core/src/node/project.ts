import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { currentPathBeside, isOldCardPath } from "../config/card-paths.ts";
import { parseConfig } from "../config/parse-config.ts";
import type { CardFile } from "../contract/card-file.ts";
import { CONFIG_FILE_NAME, type Config } from "../contract/config.ts";
import type { Settings } from "../contract/settings.ts";
import { parseStrictJson } from "../json/strict.ts";
import { resolveSettings } from "../setup/settings.ts";
import { memoize } from "../util/memoize.ts";
import { Disk } from "./disk-files.ts";
import { readRequired } from "./files.ts";
import { ancestorsOf, pathFrom, toSlashes } from "./paths.ts";

/** A config, and the folder that its paths start from. */
export interface Project {
  folder: string;
  config: Config;
}

/** Loads the named config file, or the nearest one at or above the working directory. Without one, the defaults. */
export function loadProject(cwd: string, configPath?: string): Project {
  const path =
    configPath === undefined
      ? ancestorsOf(cwd)
          .map((folder) => join(folder, CONFIG_FILE_NAME))
          .find((candidate) => existsSync(candidate))
      : resolve(cwd, configPath);
  if (path === undefined) return { folder: cwd, config: {} };
  const shownAs = configPath ?? pathFrom(cwd, path);
  return { folder: dirname(path), config: parseConfig(readRequired(path, shownAs), shownAs) };
}

export function loadSettings({ folder, config }: Project): Settings {
  return resolveSettings(config, (path) => parseStrictJson(readRequired(resolve(folder, path), path), path));
}

/** The one `Disk` of a run, so that each file is read and parsed once. */
export const diskOf = memoize(({ folder }: Project) => new Disk(folder), new WeakMap());

/** What the rules need to know about a file on disk. Both paths are absolute. */
export function describeFile(
  projectFolder: string,
  path: string,
  isDiscovered: boolean,
  disk = new Disk(projectFolder),
): CardFile {
  const isOld = isOldCardPath(toSlashes(path));
  return {
    path: pathFrom(projectFolder, path),
    isDiscovered,
    repository: disk.placeOf(path),
    ...(isOld && { hasCurrentNameBeside: existsSync(currentPathBeside(path)) }),
  };
}
