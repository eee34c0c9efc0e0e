// A run over files and URLs, which `lintFiles` and the CLI share.
export { fileInput, findInputs, urlInput, type FoundInputs, type Input } from "./inputs.ts";
export { LintRun } from "./lint-run.ts";
