import { PACKAGE_NAME } from "../about.ts";
import { fullMessageOf, type DetailedFinding } from "../contract/detailed-finding.ts";
import type { ProbedInterface } from "../contract/probe.ts";
import { printable } from "../text/escape.ts";
import type { FileReport } from "./report.ts";
import { UNCHECKED_CARD } from "./urgency.ts";

interface Suite {
  name: string;
  tests: number;
  failures: number;
  errors: number;
  lines: string[];
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** XML cannot hold most control characters, U+FFFE or U+FFFF, even as references. */
const escapeXml = (text: string): string =>
  printable(text).replace(/[&<>"\uFFFE\uFFFF]/g, (character) => ENTITIES[character] ?? "\uFFFD");

const attributes = (values: Record<string, string | number>): string =>
  Object.entries(values)
    .map(([name, value]) => `${name}="${escapeXml(String(value))}"`)
    .join(" ");

function testCase(path: string, finding: DetailedFinding, fails: boolean): string[] {
  const { rule, severity, line, column } = finding;
  const message = fullMessageOf(finding);
  const detail = escapeXml(`${path}:${line}:${column} ${severity}: ${message}`);
  return [
    `    <testcase ${attributes({ name: `${rule} at ${line}:${column}`, classname: path, file: path, line })}>`,
    ...(!fails && rule === UNCHECKED_CARD ? ["      <skipped/>"] : []),
    fails
      ? `      <failure ${attributes({ type: rule, message })}>${detail}</failure>`
      : `      <system-out>${detail}</system-out>`,
    "    </testcase>",
  ];
}

/** An interface of which nothing was confirmed must not count as a test that passed. */
function probeCase(path: string, { message, line, confirmed }: ProbedInterface): string {
  const start = `    <testcase ${attributes({ name: message, classname: path, file: path, line })}`;
  return confirmed.length > 0 ? `${start}/>` : `${start}><skipped/></testcase>`;
}

function findingSuite(report: FileReport, isStrict: boolean): Suite {
  const { path, findings, probed = [], uncheckedCards = 0, findingsInImports = 0 } = report;
  const fails = ({ severity }: DetailedFinding) => isStrict || severity === "error";
  const cases = [
    ...findings.map((finding) => testCase(path, finding, fails(finding))),
    ...probed.map((one) => [probeCase(path, one)]),
  ];
  if (findings.length === 0) {
    // `--quiet` hides the warning on a card that was not checked, which must not make it a test that passed.
    const name = uncheckedCards > 0 ? "not checked" : findingsInImports > 0 ? "see its imports" : "no findings";
    const start = `    <testcase ${attributes({ name, classname: path, file: path })}`;
    cases.unshift([name === "no findings" ? `${start}/>` : `${start}><skipped/></testcase>`]);
  }
  return { name: path, tests: cases.length, failures: findings.filter(fails).length, errors: 0, lines: cases.flat() };
}

function failureSuite(message: string): Suite {
  const testCase = attributes({ name: message, classname: PACKAGE_NAME });
  const lines = [`    <testcase ${testCase}><error ${attributes({ message })}/></testcase>`];
  return { name: PACKAGE_NAME, tests: 1, failures: 0, errors: 1, lines };
}

/**
 * JUnit XML: a suite for each card and a case for each finding. A warning fails its case only if `isStrict`.
 * `failures` say what could not be linted.
 */
export function junitReport(reports: readonly FileReport[], failures: readonly string[], isStrict: boolean): string {
  const suites = [...reports.map((report) => findingSuite(report, isStrict)), ...failures.map(failureSuite)];
  const total = (key: "tests" | "failures" | "errors") => suites.reduce((sum, suite) => sum + suite[key], 0);
  const totals = { name: PACKAGE_NAME, tests: total("tests"), failures: total("failures"), errors: total("errors") };
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${attributes(totals)}>`,
    ...suites.flatMap(({ lines, ...suite }) => [`  <testsuite ${attributes(suite)}>`, ...lines, "  </testsuite>"]),
    "</testsuites>\n",
  ].join("\n");
}
