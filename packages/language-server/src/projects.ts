import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CONFIG_FILE_NAME, UserError, type Settings } from "@agent-card-lint/core";
import { ancestorsOf, isInside, loadProject, loadSettings, pathFrom, type Project } from "@agent-card-lint/core/node";
import type { FilesView } from "./files-view.ts";

export interface LoadedProject extends Project {
  settings: Settings;
}

export interface ConfigFault {
  configPath: string;
  message: string;
}

interface Loaded {
  result: LoadedProject | ConfigFault;
  /** The key set that the config names. */
  keysPath?: string;
}

/** `cwd` is the folder from which a message names the config. */
function load(cwd: string, configPath: string | undefined, view: FilesView): Loaded {
  let keysPath: string | undefined;
  try {
    const project = loadProject(cwd, configPath && pathFrom(cwd, configPath));
    const { jwks } = project.config;
    if (typeof jwks === "string") view.dependOn((keysPath = resolve(project.folder, jwks)));
    return { result: { ...project, settings: loadSettings(project) }, keysPath };
  } catch (error) {
    if (!(error instanceof UserError) || configPath === undefined) throw error;
    return { result: { configPath, message: error.message }, keysPath };
  }
}

/** Finds the saved config that each file falls under. */
export class Projects {
  workspaceFolders: readonly string[] = [];
  readonly #byFolder = new Map<string, Loaded>();

  /** The outermost, where one holds another. */
  workspaceFolderOf(path: string): string | undefined {
    return this.workspaceFolders.filter((folder) => isInside(folder, path)).sort((a, b) => a.length - b.length)[0];
  }

  /** The nearest config at or above the file. Without one, the workspace folder stands for the CLI's working directory. */
  of(path: string, view: FilesView): LoadedProject | ConfigFault {
    const configPath = ancestorsOf(dirname(path))
      .map((ancestor) => join(ancestor, CONFIG_FILE_NAME))
      .find((candidate) => {
        view.dependOn(candidate);
        return existsSync(candidate);
      });
    const cwd = this.workspaceFolderOf(path) ?? dirname(path);
    const folder = configPath === undefined ? cwd : dirname(configPath);
    const loaded = this.#byFolder.get(folder) ?? load(cwd, configPath, view);
    this.#byFolder.set(folder, loaded);
    if (loaded.keysPath !== undefined) view.dependOn(loaded.keysPath);
    return loaded.result;
  }

  forget(): void {
    this.#byFolder.clear();
  }
}
