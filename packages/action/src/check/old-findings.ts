import type { Settings } from "@agent-card-lint/core";
import { OldFindings, readEarlier } from "@agent-card-lint/core/history";
import { attempt } from "../attempt.ts";
import { Histories, type HistoryContext } from "./histories.ts";

/** The findings that the chosen cards had before the change. `warnings` say for which cards that is not known. */
export async function findOldFindings(context: HistoryContext, settings: Settings) {
  const allNew = (what: string, why: string) => `Every finding${what} counts as new. ${why}`;
  if (!context.versions.isChange) {
    return { oldFindings: new OldFindings([]), warnings: [allNew("", "This event has no earlier commit.")] };
  }
  const reader = new Histories(context, (path, content, file) => readEarlier(path, content, file, settings));
  const { value: histories = [], reason } = await attempt(() => reader.of(context.selection.chosen));
  const unread = histories.flatMap(({ before, after }) =>
    after && before?.unreadable !== undefined ? allNew(` in ${after.path}`, `The old card ${before.unreadable}.`) : [],
  );
  return { oldFindings: new OldFindings(histories), warnings: reason === undefined ? unread : [allNew("", reason)] };
}
