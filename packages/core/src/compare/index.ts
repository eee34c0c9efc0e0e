export { CHANGE_KINDS } from "./change-kinds.ts";
export type { Comparison, FileComparison } from "./change.ts";
export { compareCards, compareFiles, notCompared } from "./compare-cards.ts";
export { readVersion, unreadVersion, type FileHistory, type FileVersion } from "./file-version.ts";
export { comparisonsMarkdown } from "./markdown.ts";
export { joinRenames, type CardHistory } from "./renames.ts";
export { describeBump, describeComparisons, noteworthy, summariseComparisons } from "./summary.ts";
