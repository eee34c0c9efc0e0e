// The table for several cards, with a row for each.
import { PACKAGE_NAME, plural, printableLine, shorten } from "@agent-card-lint/core";
import { safeText } from "@agent-card-lint/core/inspect";
import { widthOf, type Colours } from "../terminal.ts";
import { groupClients, namesWithStatus } from "./client-groups.ts";
import { mayBeUnknown, type InspectedCard, type InspectionReport, type UnreadFile } from "./report.ts";

const HEADINGS = ["Agent", "Layout", "Authentication", "Errors", "Clients that fail", "Card"];
const ERRORS_COLUMN = HEADINGS.indexOf("Errors");
const LONGEST_CELL = 28;

const failingClients = (report: InspectionReport, named: readonly string[]): string[] =>
  namesWithStatus(groupClients(report, named).main, "fails");

export function worstFirst(cards: InspectedCard[], named: readonly string[]): InspectedCard[] {
  return cards.toSorted(
    ({ report: a, urgency: first }, { report: b, urgency: second }) =>
      first - second ||
      b.summary.errors - a.summary.errors ||
      failingClients(b, named).length - failingClients(a, named).length ||
      b.summary.warnings - a.summary.warnings,
  );
}

function describeAuthentication(report: InspectionReport): string {
  const { schemes, alternatives } = report.authentication;
  if (alternatives.length === 0) {
    return mayBeUnknown(report, /^\/security/) ? "unknown" : schemes.length > 0 ? "none required" : "none";
  }
  const methods = new Map(schemes.map(({ name, method }) => [name, method]));
  const ways = alternatives.map(
    (all) => all.map(({ scheme }) => methods.get(scheme) ?? "unclear").join(" + ") || "none",
  );
  return [...new Set(ways)].join(" or ");
}

function describeFailing(report: InspectionReport, named: readonly string[]): string {
  const isOpen = report.unknown?.length && namesWithStatus(groupClients(report, named).main, "unknown").length > 0;
  return failingClients(report, named).join(", ") || (isOpen ? "unknown" : "none");
}

function cardRow({ report, conceal }: InspectedCard, named: readonly string[]): string[] {
  const { agent, dialect, framework, summary, path, line } = report;
  return [
    safeText(agent.name ?? (mayBeUnknown(report, /^\/name/) ? "(unknown)" : "(no name)"), conceal, LONGEST_CELL),
    framework ?? dialect,
    shorten(describeAuthentication(report), LONGEST_CELL),
    String(summary.errors),
    describeFailing(report, named),
    line === undefined ? path : `${path}:${line}`,
  ];
}

const unreadRow = ({ path, summary }: UnreadFile): string[] => [
  "(no card read)",
  "-",
  "-",
  String(summary.errors),
  "-",
  path,
];

function describeTotals(cards: InspectedCard[], unread: UnreadFile[]): string {
  const failing = cards.filter(({ report }) => report.summary.errors > 0);
  const totals = `${plural(cards.length, "card")}, ${failing.length} with errors.`;
  if (unread.length === 0) return totals;
  return `${totals} No card could be read in ${plural(unread.length, "more file")}: "${PACKAGE_NAME} FILE" says why.`;
}

/** `cards` are in the order to show them. */
export function formatOverview(
  cards: InspectedCard[],
  unread: UnreadFile[],
  named: readonly string[],
  { bold, dim, red }: Colours,
): string {
  const rows = [...cards.map((card) => cardRow(card, named)), ...unread.map(unreadRow)].map((row) =>
    row.map(printableLine),
  );
  const widths = HEADINGS.map((heading, column) =>
    rows.reduce((widest, row) => Math.max(widest, widthOf(row[column] ?? "")), heading.length),
  );
  const format = (row: string[]) =>
    row
      .map((cell, column) => cell + " ".repeat((widths[column] ?? 0) - widthOf(cell)))
      .join("  ")
      .trimEnd();
  const hasErrors = (row: string[]) => row[ERRORS_COLUMN] !== "0";
  return [
    bold(format(HEADINGS)),
    ...rows.map((row) => (hasErrors(row) ? red(format(row)) : format(row))),
    "",
    describeTotals(cards, unread),
    dim(
      `Clients are the official SDKs, and any that --client names. "${PACKAGE_NAME} inspect FILE" shows one card in full.`,
    ),
    "",
  ].join("\n");
}
