export { HOMEPAGE, PACKAGE_NAME, rulePageUrl, VERSION } from "./about.ts";
export {
  cardPathsOf,
  currentPathBeside,
  DEFAULT_FILES,
  exclusionsOf,
  isOldCardPath,
  matchGlobs,
  normalGlobs,
} from "./config/card-paths.ts";
export { CODE_LANGUAGES } from "./contract/code-languages.ts";
export {
  CODE_EXTENSIONS,
  codeLanguageOf,
  extensionOf,
  isCodePath,
  isProjectFolder,
  isPythonPath,
} from "./config/content-paths.ts";
export type { FrontEnd } from "./contract/front-end.ts";
export { loadFrontEnd, loadFrontEndByContent } from "./setup/front-ends.ts";
export { supplyWasm, type WasmSource } from "./front-ends/tree-sitter/wasm-source.ts";
export { MAX_SEARCHED_BYTES, mayHoldCard } from "./front-ends/may-hold-card.ts";
export { CONFIG_FILE_NAME, type Config, type IgnoreEntry } from "./contract/config.ts";
export { describeUnusedIgnore } from "./config/ignores.ts";
export { checkConfig, parseConfig } from "./config/parse-config.ts";
export { resolveSettings } from "./setup/settings.ts";
export { unusedIgnores } from "./config/settings.ts";
export type { Settings } from "./contract/settings.ts";
export type { Analysis } from "./contract/analysis.ts";
export type { TextEdit } from "./edit/edits.ts";
export { analyse } from "./engine/analyse.ts";
export { applyFixes } from "./engine/apply-fixes.ts";
export { fullMessageOf, type DetailedFinding } from "./contract/detailed-finding.ts";
export { plainFinding, type Severity } from "./contract/finding.ts";
export type { CardFile } from "./contract/card-file.ts";
export type { Delivery } from "./contract/card-origin.ts";
export type { PlaceInRepository, RepositoryFiles } from "./contract/repository.ts";
export type { Rule } from "./contract/rule.ts";
export { decodeText, JsonDocument, type Source } from "./json/document.ts";
export { MAX_BYTES, MAX_DEPTH } from "./json/limits.ts";
export { LINE_END, type Position } from "./json/range.ts";
export { parseStrictJson } from "./json/strict.ts";
export { resolveEscapes } from "./json/unescaped.ts";
export { parseAddress } from "./model/address.ts";
export { classifyHost } from "./model/hosts.ts";
export { recogniseCard } from "./model/recognise.ts";
export { describeLeftOut } from "./report/left-out.ts";
export { describeCodeCard, mergeReports, reportsOf, type FileReport } from "./report/report.ts";
export type { Summary } from "./contract/json-report.ts";
export { jsonReportOf } from "./report/json-report.ts";
export { summarise, Tally } from "./report/tally.ts";
export { reasonFor, rulePage } from "./report/rule-page.ts";
export { unifiedDiff } from "./report/unified-diff.ts";
export { countUnknownValues, describeUnknownValues, OPEN_CARD } from "./report/not-checked.ts";
export { urgencyOf } from "./report/urgency.ts";
export { RULES } from "./rules/index.ts";
export { searchModeOf, SearchScope, type SearchMode } from "./search/scope.ts";
export { findProjectSdk, isManifestFor } from "./sdk/project-sdk.ts";
export { describeOtherLanguages, otherLanguageOf, seemsToBuildCard } from "./search/other-languages.ts";
export { maskSecrets, notedSecretsIn } from "./secrets/conceal.ts";
export { withoutSignatures } from "./signing/unsign.ts";
export { printable, printableJson, printableLine, shorten } from "./text/escape.ts";
export { nearMiss } from "./text/nearest.ts";
export { listed, plural, quotedList } from "./text/words.ts";
export { groupBy } from "./util/group-by.ts";
export { UserError } from "./user-error.ts";
export { byteLength, decodeBase64, encodeBase64url } from "./util/bytes.ts";
export { memoize } from "./util/memoize.ts";
