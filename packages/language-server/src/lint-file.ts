import { dirname, join } from "node:path";
import {
  analyse,
  loadFrontEnd,
  loadFrontEndByContent,
  MAX_BYTES,
  type Analysis,
  type CardFile,
  type FrontEnd,
  type Settings,
  type Source,
} from "@agent-card-lint/core";
import { describeFile, Disk, pathFrom, scopeOnDisk } from "@agent-card-lint/core/node";
import type { FilesView } from "./files-view.ts";
import type { ConfigFault, LoadedProject, Projects } from "./projects.ts";

/** A file that holds cards, with all that it takes to fix them. */
export interface LintedDocument {
  path: string;
  content: Source;
  settings: Settings;
  file: CardFile;
  analysis: Analysis;
  /** The absolute path of a file that the analysis names. */
  resolve: (inRepository: string) => string;
}

/** None for a file that the CLI's search would pass over. */
async function frontEndFor(path: string, content: Source, project: LoadedProject): Promise<FrontEnd | undefined> {
  const match = scopeOnDisk(project.folder, project).matchOf(pathFrom(project.folder, path));
  return match && (match === "name" ? loadFrontEnd(path) : loadFrontEndByContent(path, content));
}

/** Lints a file as a search by the CLI would. Gives nothing for one that holds no card. */
export async function lintFile(
  path: string,
  projects: Projects,
  view: FilesView,
): Promise<LintedDocument | ConfigFault | undefined> {
  const project = projects.of(path, view);
  if ("configPath" in project) return project;
  const disk = new Disk(project.folder);
  const root = disk.rootOf(dirname(path));
  const repository = { files: view.repositoryAt(root), path: pathFrom(root, path) };
  const content = view.openTexts.get(path) ?? repository.files.read(repository.path, MAX_BYTES);
  const frontEnd = content === undefined ? undefined : await frontEndFor(path, content, project);
  if (content === undefined || !frontEnd) return undefined;

  // One rule asks what stands beside the card.
  view.dependOn(dirname(path));
  const { settings } = project;
  const file = { ...describeFile(project.folder, path, true, disk), repository, frontEnd };
  const analysis = analyse(content, settings, file);
  if (analysis.isForeign) return undefined;
  return { path, content, settings, file, analysis, resolve: (inRepository) => join(root, inRepository) };
}
