import { realpathSync } from "node:fs";
import type { Settings } from "@agent-card-lint/core";
import { Histories, type TrackedFile } from "@agent-card-lint/core/history";
import { pathFrom, type Project } from "@agent-card-lint/core/node";
import type { Input } from "@agent-card-lint/library/run";
import { Fork } from "./fork.ts";
import { WorkingTree } from "./working-tree.ts";

/**
 * `--new-since`: tells each input which findings it had where HEAD forked from `ref`. Gives warnings about the
 * earlier versions that could not be read.
 */
export async function markOldFindings(inputs: readonly Input[], ref: string, project: Project, settings: Settings) {
  const fork = new Fork(process.cwd(), ref, "--new-since");
  const files = new WorkingTree(fork, project);
  const tracked = new Map<string, TrackedFile>();
  const names = new Map<Input, string>();
  for (const input of inputs) {
    if (input.path === undefined) continue;
    const path = pathFrom(fork.root, realpathSync(input.path));
    const file = files.at(path, true);
    tracked.set(path, file);
    names.set(input, file.name);
  }
  // A card may have come from a file that is gone, or that holds none any more.
  const { deleted, modified, renamed } = fork.changes;
  const origins = new Set(renamed.values());
  for (const path of [...deleted, ...modified].filter((one) => !tracked.has(one))) {
    if (origins.has(path) || files.isNamed(path) || files.isSearched(path)) tracked.set(path, files.at(path));
  }

  const { oldFindings, warnings } = await new Histories([...tracked.values()]).oldFindings(settings);
  for (const input of inputs) input.file.oldProblemsOf = oldFindings.testsFor(names.get(input) ?? input.name);
  return warnings;
}
