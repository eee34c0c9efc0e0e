import { PACKAGE_NAME, rulePageUrl, VERSION } from "../about.ts";
import { fullMessageOf, type DetailedFinding } from "../contract/detailed-finding.ts";
import type { Rule } from "../contract/rule.ts";
import { RULES } from "../rules/index.ts";
import { printableJson, shorten } from "../text/escape.ts";
import type { FileReport } from "./report.ts";
import { rulePage } from "./rule-page.ts";
import { describeLeftOut } from "./left-out.ts";
import { encodePath } from "./uri.ts";

/** Code scanning accepts more, but keeps only this many. */
const MOST_RESULTS = 5000;
/** Code scanning refuses a log with a longer one. */
const LONGEST_DESCRIPTION = 1024;

function describeRule(rule: Rule) {
  return {
    id: rule.name,
    shortDescription: { text: rule.summary },
    fullDescription: { text: shorten(rule.why, LONGEST_DESCRIPTION) },
    help: { text: rule.why, markdown: rulePage(rule) },
    helpUri: rulePageUrl(rule.name),
    defaultConfiguration: { level: rule.severity },
  };
}

/** In a SARIF message, `[text](target)` is a link. */
const withoutLinks = (message: string): string =>
  message.includes("](") ? message.replace(/[\\[\]]/g, "\\$&") : message;

/** One `https:` URI makes code scanning refuse the whole log, so a served card goes by its host and path. */
function relativeUri(path: string): string {
  if (!/^https?:\/\//.test(path) || !URL.canParse(path)) return encodePath(path);
  const { host, pathname } = new URL(path);
  return encodePath(host) + pathname.replace(/[[\]^|]|%(?![\da-f]{2})/gi, encodeURIComponent);
}

function describeResult(path: string, finding: DetailedFinding) {
  const { rule, severity, line, column, endLine, endColumn } = finding;
  const message = fullMessageOf(finding);
  const physicalLocation = {
    artifactLocation: { uri: relativeUri(path) },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
  return { ruleId: rule, level: severity, message: { text: withoutLinks(message) }, locations: [{ physicalLocation }] };
}

/** A SARIF 2.1.0 log. It quotes no source text. `failures` say what could not be linted. */
export function sarifLog(reports: readonly FileReport[], failures: readonly string[] = []): string {
  const results = reports
    .flatMap(({ path, findings }) => findings.map((finding) => describeResult(path, finding)))
    .sort((a, b) => Number(b.level === "error") - Number(a.level === "error"));
  const reported = new Set(results.map(({ ruleId }) => ruleId));
  const notifications = failures.map((failure) => ({ level: "error", message: { text: withoutLinks(failure) } }));
  for (const { path, leftOut, probed = [] } of reports) {
    for (const { line, message } of probed) {
      notifications.push({ level: "note", message: { text: withoutLinks(`${path}:${line}: ${message}`) } });
    }
    const more = describeLeftOut(leftOut);
    if (more !== undefined)
      notifications.push({ level: "warning", message: { text: withoutLinks(`${path}: ${more}`) } });
  }
  if (results.length > MOST_RESULTS) {
    const text = `Only ${MOST_RESULTS} of ${results.length} findings are listed, errors first.`;
    notifications.push({ level: "warning", message: { text } });
  }
  const rules = RULES.filter(({ name }) => reported.has(name)).map(describeRule);
  const run = {
    tool: { driver: { name: PACKAGE_NAME, semanticVersion: VERSION, rules } },
    invocations: [{ executionSuccessful: failures.length === 0, toolExecutionNotifications: notifications }],
    columnKind: "utf16CodeUnits",
    results: results.slice(0, MOST_RESULTS),
  };
  return `${printableJson({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] })}\n`;
}
