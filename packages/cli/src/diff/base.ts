import { join } from "node:path";
import { UserError, type Settings } from "@agent-card-lint/core";
import {
  compareFiles,
  holdsNoCard,
  readVersion,
  type FileComparison,
  type FileHistory,
} from "@agent-card-lint/core/compare";
import { linkTargetTest, type Project } from "@agent-card-lint/core/node";
import { Histories } from "../git/histories.ts";
import { Repository } from "../git/repository.ts";

/** Compares every card in the working tree with the commit where HEAD forked from `ref`. */
export async function compareWithBase(ref: string, project: Project, settings: Settings): Promise<FileComparison[]> {
  const repository = new Repository(process.cwd(), ref, "--base");
  const reader = new Histories(repository, project, readVersion);
  const paths = [...new Set([...repository.files(), ...repository.changes.deleted])];
  const historiesOf = async (chosen: string[]) => {
    const histories: FileHistory[] = [];
    for (const path of chosen) {
      const history = await reader.of(path);
      if (!holdsNoCard(history.before) || !holdsNoCard(history.after)) histories.push(history);
    }
    return histories;
  };

  const named = paths.filter(reader.isNamed);
  const isLinked = linkTargetTest(named.map((path) => join(repository.root, path)));
  const searched = paths.filter((path) => reader.isSearched(path) && !isLinked(join(repository.root, path)));
  const cards = compareFiles(await historiesOf([...named, ...searched]), settings);
  if (cards.length === 0) {
    throw new UserError(
      `No agent card found in this repository, now or at ${ref}. List yours under "files" in the config.`,
    );
  }
  return cards.sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
}
