import type { CheckResult } from "./check.ts";
import { byId, element, mark, setChildren } from "./dom.ts";
import type { CodeEditor } from "./editor.ts";
import { clientsPanel } from "./panels/clients.ts";
import { findingsPanel } from "./panels/findings.ts";
import { fixPanel } from "./panels/fix.ts";
import type { Panel } from "./panels/panel.ts";
import { verdictOn, type VerdictView } from "./panels/verdict.ts";

/** By the id of their element. */
const PANELS = { findings: findingsPanel, fix: fixPanel, clients: clientsPanel };

function showVerdict({ tone, headline, detail }: VerdictView): void {
  const verdict = byId("verdict", HTMLElement);
  verdict.className = tone;
  setChildren(verdict, mark(), element("p", {}, element("strong", {}, headline), " ", element("span", {}, detail)));
  byId("results", HTMLElement).ariaBusy = "false";
}

function showPanel(id: string, { badge, content }: Panel): void {
  const panel = byId(id, HTMLElement);
  // A button that repairs its finding goes with it, and would take the keyboard's place along.
  if (panel.contains(document.activeElement)) panel.focus({ preventScroll: true });
  setChildren(panel, ...content);
  setChildren(byId(`${id}-badge`, HTMLElement), badge);
}

export function showResult(result: CheckResult, editor: CodeEditor): void {
  editor.markFindings(result);
  showVerdict(verdictOn(result));
  for (const [id, panelFor] of Object.entries(PANELS)) showPanel(id, panelFor(result, editor));
}

export function showNoResult(verdict: VerdictView, editor: CodeEditor): void {
  editor.clearFindings();
  showVerdict(verdict);
  for (const id of Object.keys(PANELS)) showPanel(id, { content: [] });
}

export function showBusy(): void {
  byId("results", HTMLElement).ariaBusy = "true";
}
