import { realpathSync } from "node:fs";
import type { Settings } from "@agent-card-lint/core";
import { OldFindings, readEarlier } from "@agent-card-lint/core/history";
import { pathFrom, type Project } from "@agent-card-lint/core/node";
import type { Input } from "@agent-card-lint/library/run";
import { Histories } from "./histories.ts";
import { Repository } from "./repository.ts";

/**
 * `--new-since`: tells each input which findings it had where HEAD forked from `ref`. Gives a line for each earlier
 * version that could not be read.
 */
export async function markOldFindings(inputs: readonly Input[], ref: string, project: Project, settings: Settings) {
  const repository = new Repository(process.cwd(), ref, "--new-since");
  const reader = new Histories(repository, project, (path, content, file) =>
    readEarlier(path, content, file, settings),
  );
  const histories = new Map<string, Awaited<ReturnType<typeof reader.of>>>();
  const pathsInGit = new Map<Input, string>();
  for (const input of inputs) {
    if (input.path === undefined) continue;
    const path = pathFrom(repository.root, realpathSync(input.path));
    pathsInGit.set(input, path);
    histories.set(path, await reader.of(path, true));
  }
  // A card may have come from a file that is gone, or that holds none any more.
  const { deleted, modified, renamed } = repository.changes;
  const origins = new Set(renamed.values());
  for (const path of [...deleted, ...modified].filter((one) => !histories.has(one))) {
    if (origins.has(path) || reader.isNamed(path) || reader.isSearched(path))
      histories.set(path, await reader.of(path));
  }

  const oldFindings = new OldFindings([...histories.values()]);
  return inputs.flatMap((input) => {
    const { before, after } = histories.get(pathsInGit.get(input) ?? "") ?? {};
    input.file.oldProblemsOf = oldFindings.testsFor(after?.path ?? input.name);
    const cause = before?.unreadable;
    return cause === undefined ? [] : `Every finding in ${input.name} counts as new. The old card ${cause}.`;
  });
}
