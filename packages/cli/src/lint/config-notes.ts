import { cardPathsOf, type Config } from "@agent-card-lint/core";
import { pathFrom } from "@agent-card-lint/core/node";
import type { Input } from "@agent-card-lint/library/run";

export const describeOtherConfig = (path: string): string =>
  `${pathFrom(process.cwd(), path)} was not read, since a run has one config. Run in its folder too, and exclude that folder here.`;

/** A line for each entry of `files` that found nothing. Only a run over every card can tell. */
export function describeUnmatchedFiles(config: Config, inputs: readonly Input[]): string[] {
  const unmatched = cardPathsOf(config).unmatchedBy(inputs.flatMap(({ file }) => file.path ?? []));
  return unmatched.map(
    (entry) => `The "files" entry ${entry} matched no card below the config's folder. Remove it, or correct it.`,
  );
}
