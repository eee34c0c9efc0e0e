export { compare, fix, lint, type FixResult, type ObjectFixResult, type Options } from "./cards.ts";
export { lintFiles, type LintFilesOptions } from "./files.ts";
export type * from "./types.ts";
