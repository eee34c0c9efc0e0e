import { describeCodeCard, type Analysis } from "@agent-card-lint/core";
import {
  clientKindOf,
  concealerForCard,
  inspect,
  PROFILES,
  safeText,
  type Inspection,
} from "@agent-card-lint/core/inspect";
import type { CheckResult } from "../check.ts";
import { element, mark, note, type Tone } from "../dom.ts";
import type { Panel } from "./panel.ts";

type Client = Inspection["clients"][string];

const GROUPS = { sdk: "Official SDKs", oldSdk: "Official SDKs for A2A 0.3", platform: "Gateways and platforms" };
const MOST_NOTES = 3;
const NOTE_LENGTH = 400;

function outcomeOf({ status, notes }: Client): { tone: Tone; words: string } {
  if (status === "fails") return { tone: "error", words: "Fails" };
  if (status === "unknown") return { tone: "neutral", words: "Unknown" };
  return notes.length > 0 ? { tone: "warning", words: "Connects, but" } : { tone: "ok", words: "Connects" };
}

function rowFor(title: string, client: Client, show: (cardText: string) => string): HTMLElement {
  const { tone, words } = outcomeOf(client);
  const { notes, binding = "", url = "" } = client;
  const more = notes.length > MOST_NOTES && ` And ${notes.length - MOST_NOTES} more.`;
  const reasons =
    notes.length > 0 ? notes.slice(0, MOST_NOTES).map(show).join(" ") : `over ${show(binding)} to ${show(url)}`;
  const outcome = element("p", {}, element("strong", {}, words), " ", reasons, more);
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, title.charAt(0).toUpperCase() + title.slice(1)),
    element("td", {}, element("div", { className: `outcome ${tone}` }, mark(), outcome)),
  );
}

function tableOf({ clients }: Inspection, show: (cardText: string) => string, caption?: string): HTMLElement {
  const groups = Object.entries(GROUPS).map(([kind, heading]) => {
    const rows = PROFILES.filter(({ name }) => clientKindOf(name) === kind).map(({ name, title }) => {
      const client = clients[name];
      return client && rowFor(title, client, show);
    });
    return element("tbody", {}, element("tr", {}, element("th", { scope: "rowgroup", colSpan: 2 }, heading)), ...rows);
  });
  return element("table", {}, caption && element("caption", {}, caption), ...groups);
}

function panelFor(analysed: Analysis["cards"][number], isOneOfMany: boolean): Panel {
  const { card, source } = analysed;
  if (!card) return { content: [note("No client can use this, since it cannot be read as an agent card.")] };
  const [code] = describeCodeCard(analysed);
  const name = code && isOneOfMany ? `The card on line ${code.line}` : undefined;
  if (code?.unknown.length) {
    const reason = "has values that are unknown until run time, and any of them can stop a client.";
    return { content: [note(`${name ?? "The card"} ${reason} Paste the JSON that the agent serves.`)] };
  }
  const inspection = inspect(source.document, card);
  const conceal = concealerForCard(source);
  // Platforms want a particular kind of agent, so even a faultless card fails on some.
  const sdks = Object.entries(inspection.clients).filter(([name]) => clientKindOf(name) === "sdk");
  return {
    badge: `${sdks.filter(([, { status }]) => status === "ok").length} of ${sdks.length} SDKs`,
    content: [tableOf(inspection, (text) => safeText(text, conceal, NOTE_LENGTH), name)],
  };
}

export function clientsPanel({ analysis: { cards } }: CheckResult): Panel {
  const panels = cards.map((card) => panelFor(card, cards.length > 1));
  if (panels.length === 0) return { content: [note("There is no card to try them on.")] };
  return {
    badge: panels.length === 1 ? panels[0]?.badge : undefined,
    content: panels.flatMap(({ content }) => content),
  };
}
