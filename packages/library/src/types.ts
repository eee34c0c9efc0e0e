// Core is not published under its own name, so the shipped declarations must reach its types by path.
export type { Bump, ChangeId, ChangeLevel } from "../../core/src/compare/change-kinds.ts";
export type { Change } from "../../core/src/compare/change.ts";
export type { Config, IgnoreEntry, Level } from "../../core/src/contract/config.ts";
export type { Finding, Severity } from "../../core/src/contract/finding.ts";
export type { JsonFileReport, JsonReport, Summary } from "../../core/src/contract/json-report.ts";
