import { isDeepStrictEqual } from "node:util";
import { PACKAGE_NAME, rulePageUrl } from "@agent-card-lint/core";
import { DiagnosticSeverity, MessageType, Range, ShowMessageNotification } from "vscode-languageserver";
import type { Connection, Diagnostic } from "vscode-languageserver";
import type { Documents } from "./documents.ts";
import type { PlacedFinding } from "./findings.ts";
import type { ConfigFault } from "./projects.ts";

export function toDiagnostic({ path, position, finding }: PlacedFinding, documents: Documents): Diagnostic {
  const href = rulePageUrl(finding.rule);
  return {
    range: documents.rangeOf(path, position),
    severity: finding.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    source: PACKAGE_NAME,
    code: finding.rule,
    ...(href !== undefined && { codeDescription: { href } }),
    message: finding.message,
  };
}

const describeFault = ({ message }: ConfigFault): string => `${message} No card is checked until this is corrected.`;

/** Tells the editor what has changed since it was last told. */
export class DiagnosticsPublisher {
  /** By URI. */
  #published = new Map<string, { version: number | undefined; diagnostics: Diagnostic[] }>();
  #shownFaults: readonly ConfigFault[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly documents: Documents,
  ) {}

  /** Each version of an open document gets an answer, even if that is the same as before. */
  publish(findings: readonly PlacedFinding[], faults: readonly ConfigFault[]): void {
    const previous = this.#published;
    this.#published = new Map();
    for (const path of this.documents.paths) this.#listOf(path);
    for (const placed of findings) this.#listOf(placed.path).push(toDiagnostic(placed, this.documents));
    for (const fault of faults) {
      const diagnostic = { range: Range.create(0, 0, 0, 0), source: PACKAGE_NAME, message: describeFault(fault) };
      this.#listOf(fault.configPath).push({ ...diagnostic, severity: DiagnosticSeverity.Error });
    }

    for (const uri of previous.keys()) {
      if (!this.#published.has(uri)) void this.connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    for (const [uri, entry] of this.#published) {
      if (!isDeepStrictEqual(entry, previous.get(uri))) void this.connection.sendDiagnostics({ uri, ...entry });
    }
    this.#showNew(faults);
  }

  #listOf(path: string): Diagnostic[] {
    const uri = this.documents.uriOf(path);
    const entry = this.#published.get(uri) ?? { version: this.documents.at(path)?.version, diagnostics: [] };
    this.#published.set(uri, entry);
    return entry.diagnostics;
  }

  /** The config is rarely open, so its diagnostic alone would leave the cards looking clean. */
  #showNew(faults: readonly ConfigFault[]): void {
    for (const fault of faults) {
      if (this.#shownFaults.some((shown) => isDeepStrictEqual(shown, fault))) continue;
      const message = describeFault(fault);
      void this.connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Error, message });
    }
    this.#shownFaults = faults;
  }
}
