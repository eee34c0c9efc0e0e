import { listed, OPEN_CARD, plural } from "@agent-card-lint/core";
import type { RequirementSummary, Inspection, Registration } from "@agent-card-lint/core/inspect";
import { groupClients, namesWithStatus, type NamedClient } from "./client-groups.ts";
import { mayBeUnknown, type InspectionReport } from "./report.ts";

/** Cells of raw text, which may quote the card. */
export type Row = string[];

interface ScreenSection {
  title: string;
  rows: Row[];
}

const MOST_ROWS = 12;
const MOST_NOTES = 3;

const LAYOUTS: Record<Inspection["dialect"], string> = {
  "1.0": "A2A v1.0",
  "0.3": "A2A v0.3",
  "0.2": "A2A v0.2",
  dual: "A2A v1.0 and v0.3 side by side",
  mixed: "a mix of A2A v1.0 and v0.3",
};

function truncated(texts: string[], most: number): string[] {
  return texts.length > most + 1 ? [...texts.slice(0, most), `and ${texts.length - most} more; see --json`] : texts;
}

/** Rows for a list, with the label on the first. */
function labelled(label: string, texts: string[], whenEmpty?: string): Row[] {
  const shown = texts.length === 0 && whenEmpty !== undefined ? [whenEmpty] : truncated(texts, MOST_ROWS);
  return shown.map((text, index) => [index === 0 ? label : "", text]);
}

function describeInterface({ binding, version, url }: Inspection["interfaces"][number]): string {
  return [binding, version, url].filter(Boolean).join(" ");
}

function describeRequiredScheme({ scheme, scopes }: RequirementSummary[number]): string {
  const access = scopes.length > 0 ? ` with the ${scopes.length > 1 ? "scopes" : "scope"} ${listed(scopes)}` : "";
  return `the scheme "${scheme}"${access}`;
}

function describeRequirementSummary(schemes: RequirementSummary): string {
  return schemes.map(describeRequiredScheme).join(", and ") || "no credentials";
}

function describeSkill({ id, name, inputModes, outputModes, alternatives }: Inspection["skills"][number]): string {
  const modes = `takes ${listed(inputModes, "or") || "nothing"}, gives ${listed(outputModes, "or") || "nothing"}`;
  const needs =
    alternatives.length > 0 ? `; also needs ${alternatives.map(describeRequirementSummary).join(", or ")}` : "";
  return `${id ?? "(no id)"}${name === undefined ? "" : ` (${name})`}: ${modes}${needs}`;
}

function describeSignature({ alg, kid, jku, verifies }: Inspection["signatures"][number]): string {
  const verdict =
    verifies === undefined ? "not verified without --jwks" : verifies ? "verifies" : "no key of the set verifies it";
  return `${alg ?? "no algorithm"}, key ${kid ?? "unnamed"}${jku === undefined ? "" : ` at ${jku}`}: ${verdict}`;
}

function describeExtension({ uri = "(no URI)", required }: Inspection["agent"]["extensions"][number]): string {
  return required ? `${uri}, which callers must support` : uri;
}

const describeSchemeSummary = ({ name, credential }: Registration["credentials"][number]): string =>
  `${name}: ${credential}`;

function agentSection(report: InspectionReport): ScreenSection {
  const { agent, authentication, summary, line, unknown = [] } = report;
  const orUnknown = (text: string, field: RegExp) => (mayBeUnknown(report, field) ? "unknown" : text);
  const ways = authentication.alternatives.map(
    (schemes, index) => (index > 0 ? "or " : "") + describeRequirementSummary(schemes),
  );
  const found = `${plural(summary.errors, "error")}, ${plural(summary.warnings, "warning")}`;
  const rows = [
    ...labelled("About", agent.description === undefined ? [] : [agent.description]),
    ...labelled("Provider", agent.provider === undefined ? [] : [agent.provider]),
    ["Card", line === undefined ? report.path : `${report.path}:${line}`],
    ...labelled(
      "Unknown",
      unknown.map((pointer) => pointer || OPEN_CARD),
    ),
    ["Layout", report.framework === undefined ? LAYOUTS[report.dialect] : `as ${report.framework} builds it`],
    ["Lint", summary.errors + summary.warnings > 0 ? `${found}; lint the card to see them` : "no findings"],
    ["Capabilities", agent.capabilities.join(", ") || orUnknown("none", /^\/capabilities/)],
    ...labelled("Extensions", agent.extensions.map(describeExtension)),
    ...labelled("Interfaces", report.interfaces.map(describeInterface), orUnknown("none", /^\/(?:url|\w+Interfaces)/)),
    ...labelled("Skills", report.skills.map(describeSkill), orUnknown("none", /^\/skills/)),
    ...labelled("Callers need", ways, orUnknown("no credentials", /^\/security/)),
    ...labelled("Schemes", authentication.schemes.map(describeSchemeSummary)),
    ...labelled("Signatures", report.signatures.map(describeSignature), orUnknown("none", /^\/signatures/)),
  ];
  return { title: `Agent: ${agent.name ?? "(no name)"} ${agent.version ?? ""}`.trim(), rows };
}

function clientRows([name, client]: NamedClient): Row[] {
  const { status, notes } = client;
  const label = status === "ok" && notes.length > 0 ? "ok, but" : status;
  const details = [...(client.url === undefined ? [] : [describeInterface(client)]), ...truncated(notes, MOST_NOTES)];
  return details.map((detail, index) => (index === 0 ? [name, label, detail] : ["", "", detail]));
}

/** One line for a group of clients that the card may not be meant for. */
function groupRow(label: string, clients: NamedClient[]): Row[] {
  const clauses = (
    [
      ["ok", "usable by"],
      ["unknown", "unknown for"],
      ["fails", "not usable by"],
    ] as const
  ).flatMap(([status, words]) => {
    const names = namesWithStatus(clients, status);
    return names.length > 0 ? `${words} ${names.join(", ")}` : [];
  });
  return labelled(label, clauses.length > 0 ? [clauses.join("; ")] : []);
}

function clientSections(report: InspectionReport, named: readonly string[]): ScreenSection[] {
  const { main, oldSdks, platforms } = groupClients(report, named);
  const others = [...groupRow("v0.3 SDKs", oldSdks), ...groupRow("Platforms", platforms)];
  return [
    { title: "Clients", rows: main.flatMap(clientRows) },
    ...(others.length > 0 ? [{ title: "Other clients (--client NAME shows one in full)", rows: others }] : []),
  ];
}

function registrationSection(registration: Registration, isRefused: boolean): ScreenSection {
  const { cardUrl, eligible, leftOut } = registration;
  const interfaces = [
    ...labelled(
      "Failover order",
      eligible.map((entry, index) => `${index + 1}. ${describeInterface(entry)}`),
      "no eligible interface",
    ),
    ...labelled(
      "Left out",
      leftOut.map((entry) => `${describeInterface(entry)}: ${entry.reason}`),
    ),
  ];
  const steps = [
    ...labelled("Register", cardUrl === undefined ? [] : [cardUrl]),
    ...labelled("Approve", registration.originsToApprove, "no other origin"),
    ...labelled("Allowlist", registration.privateAddresses, "no private address"),
    ...labelled(
      "Extension URIs",
      registration.extensionUris.map(
        ({ uri, required }) => `${uri}: list it, or ${required ? "the card is refused" : "it is dropped"}`,
      ),
    ),
    ...labelled("Asks for", registration.credentials.map(describeSchemeSummary), "no credentials"),
    ...labelled("Notes", registration.notes),
  ];
  const title = isRefused ? "Bifrost registration (refused as the card stands)" : "Bifrost registration";
  return { title, rows: eligible.length > 0 ? [...interfaces, ...steps] : interfaces };
}

export function sectionsOf(report: InspectionReport, named: readonly string[]): ScreenSection[] {
  const registration = named.includes("bifrost") ? report.bifrostRegistration : undefined;
  const gateway = registration ? [registrationSection(registration, report.clients.bifrost?.status === "fails")] : [];
  return [agentSection(report), ...clientSections(report, named), ...gateway];
}
