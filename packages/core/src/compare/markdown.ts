import { maskSecrets } from "../secrets/conceal.ts";
import { markdownCode, markdownTable, markdownText } from "../text/markdown.ts";
import { plural } from "../text/words.ts";
import type { Change, FileComparison } from "./change.ts";
import { describeBump, describeComparisons, noteworthy } from "./summary.ts";

const showPath = (path: string): string => markdownCode(maskSecrets(path));

function toRow({ level, id, message }: Change): string[] {
  return [level === "breaking" ? "**breaking**" : level, markdownCode(id), markdownText(message)];
}

function fileSection(file: FileComparison, mostChanges: number): string[] {
  const { path, oldPath, changes, notCompared, card } = file;
  const shown = changes.slice(0, mostChanges);
  const hidden = changes.length - shown.length;
  const blocks = [
    `### ${oldPath === undefined ? "" : `${showPath(oldPath)} → `}${showPath(path)}${card ? `, line ${card.line}` : ""}`,
    notCompared !== undefined && `**Not compared.** ${markdownText(notCompared)}`,
    shown.length > 0 && markdownTable(["Level", "Change", "Effect"], shown.map(toRow)),
    hidden > 0 && `${plural(hidden, "more change")} not shown.`,
    describeBump(file),
  ];
  return blocks.filter((block) => typeof block === "string");
}

/**
 * Markdown blocks: a table under a heading for each card that changed, worst first.
 * `mostChanges` bounds the rows of all tables together, for a page with a size limit.
 */
export function comparisonTables(files: readonly FileComparison[], mostChanges = Infinity): string[] {
  const blocks: string[] = [];
  const changed = noteworthy(files);
  let left = mostChanges;
  for (const [index, file] of changed.entries()) {
    if (left <= 0) {
      blocks.push(`${plural(changed.length - index, "more card")} not shown.`);
      break;
    }
    blocks.push(...fileSection(file, left));
    left -= Math.max(file.changes.length, 1);
  }
  return blocks;
}

/** A verdict, then the tables. */
export const comparisonsMarkdown = (files: readonly FileComparison[]): string =>
  `${[describeComparisons(files), ...comparisonTables(files)].join("\n\n")}\n`;
