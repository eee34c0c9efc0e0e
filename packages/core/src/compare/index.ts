export { CHANGE_KINDS } from "./change-kinds.ts";
export type { Change, Comparison, FileComparison } from "./change.ts";
export { compareCards, compareFiles } from "./compare-cards.ts";
export { holdsNoCard, readVersion, type FileHistory, type FileVersion } from "./file-version.ts";
export { comparisonsMarkdown, comparisonTables } from "./markdown.ts";
export { describeBump, describeComparisons, noteworthy, summariseComparisons } from "./summary.ts";
