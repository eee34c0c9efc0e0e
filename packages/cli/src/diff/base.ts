import { join } from "node:path";
import { UserError, type Settings } from "@agent-card-lint/core";
import type { FileComparison } from "@agent-card-lint/core/compare";
import { Histories } from "@agent-card-lint/core/history";
import { linkTargetTest, type Project } from "@agent-card-lint/core/node";
import { Fork } from "../git/fork.ts";
import { WorkingTree } from "../git/working-tree.ts";

/** Compares every card in the working tree with the commit where HEAD forked from `ref`. */
export async function compareWithBase(ref: string, project: Project, settings: Settings): Promise<FileComparison[]> {
  const fork = new Fork(process.cwd(), ref, "--base");
  const files = new WorkingTree(fork, project);
  const paths = [...new Set([...fork.currentPaths(), ...fork.changes.deleted])];
  const named = paths.filter(files.isNamed);
  const isLinked = linkTargetTest(named.map((path) => join(fork.root, path)));
  const searched = paths.filter((path) => files.isSearched(path) && !isLinked(join(fork.root, path)));

  const cards = await new Histories([...named, ...searched].map((path) => files.at(path))).compare(settings);
  if (cards.length === 0) {
    throw new UserError(
      `No agent card found in this repository that can be compared, now or at ${ref}. List yours under "files" in the config.`,
    );
  }
  return cards.sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
}
