import type { Settings } from "@agent-card-lint/core";
import { Histories, OldFindings } from "@agent-card-lint/core/history";
import { attempt } from "../attempt.ts";
import { TrackedFiles, type ChangeUnderCheck } from "./tracked-files.ts";

const allNew = (why: string) => ({
  oldFindings: new OldFindings([]),
  warnings: [`Every finding counts as new. ${why}`],
});

/** The findings that the chosen cards had before the change. `warnings` say for which cards that is not known. */
export async function findOldFindings(change: ChangeUnderCheck, settings: Settings) {
  if (!change.versions.isChange) return allNew("This event has no earlier commit.");
  const files = await attempt(() => new TrackedFiles(change).of(change.selection.chosen));
  return files.reason === undefined ? new Histories(files.value).oldFindings(settings) : allNew(files.reason);
}
