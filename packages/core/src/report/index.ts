export { markdownBlock, markdownCode, markdownTable, markdownText, markdownVerbatim } from "../text/markdown.ts";
export { junitReport } from "./junit.ts";
export { applyLineFixes, lineFixes, type LineFix } from "./line-fixes.ts";
export { sarifLog } from "./sarif.ts";
export { encodePath } from "./uri.ts";
export { annotationsOf, asLogLine, workflowCommands, worstFirst, type Annotation } from "./workflow-commands.ts";
