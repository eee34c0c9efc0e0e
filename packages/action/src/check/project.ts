import { posix } from "node:path";
import {
  CONFIG_FILE_NAME,
  parseConfig,
  parseStrictJson,
  resolveSettings,
  UserError,
  type Config,
  type Settings,
} from "@agent-card-lint/core";
import { ancestorsOf } from "@agent-card-lint/core/node";
import { resolveInside } from "../repository/paths.ts";
import type { Snapshot } from "../repository/snapshot.ts";

/** Where the config may be, nearest first. A config that the workflow names must exist. */
export interface ConfigSearch {
  paths: string[];
  isRequired: boolean;
}

export interface CommittedConfig {
  /** The folder that the config's paths start from. */
  folder: string;
  settings: Settings;
  /** The files whose creation, change or deletion can change any card's result. */
  dependsOn: string[];
}

export function configSearch(folder: string, named: string | undefined): ConfigSearch {
  if (named !== undefined) return { paths: [resolveInside(folder, named)], isRequired: true };
  return { paths: ancestorsOf(folder).map((above) => posix.join(above, CONFIG_FILE_NAME)), isRequired: false };
}

export async function findConfig(snapshot: Snapshot, paths: string[]): Promise<{ path?: string; config: Config }> {
  for (const path of paths) {
    const content = await snapshot.read(path);
    if (content) return { path, config: parseConfig(content, path) };
  }
  return { config: {} };
}

const missing = (path: string): UserError => new UserError(`Cannot read ${path}: there is no such file.`);

async function readJson(snapshot: Snapshot, path: string) {
  const content = await snapshot.read(path);
  if (!content) throw missing(path);
  return parseStrictJson(content, path);
}

/** Loads the config and its key set from one commit. */
export async function loadCommittedConfig(
  snapshot: Snapshot,
  workingFolder: string,
  search: ConfigSearch,
): Promise<CommittedConfig> {
  const { path, config } = await findConfig(snapshot, search.paths);
  if (path === undefined) {
    if (search.isRequired) throw missing(search.paths.join());
    return { folder: workingFolder, settings: resolveSettings(config), dependsOn: search.paths };
  }
  const folder = posix.dirname(path);
  const dependsOn = search.paths.slice(0, search.paths.indexOf(path) + 1);
  if (typeof config.jwks !== "string") return { folder, settings: resolveSettings(config), dependsOn };
  const keysPath = resolveInside(folder, config.jwks);
  const keys = await readJson(snapshot, keysPath);
  return { folder, settings: resolveSettings(config, () => keys), dependsOn: [...dependsOn, keysPath] };
}
