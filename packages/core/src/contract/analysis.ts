import type { TextEdit } from "../edit/edits.ts";
import type { Card } from "../model/card.ts";
import type { IgnoreEntry } from "./config.ts";
import type { DetailedFinding } from "./detailed-finding.ts";
import type { RuleCount } from "./finding.ts";
import type { CardSource } from "./front-end.ts";
import type { TextFile } from "./place.ts";
import type { ProbedInterface } from "./probe.ts";

/** A card's report lists no more findings than this. */
export const MAX_FINDINGS = 1000;

export interface AnalysedCard {
  source: CardSource;
  /** None for a document that is not JSON, or not an agent card. */
  card: Card | undefined;
  /** This card's share of the file's findings. A fault in a constant belongs to each card that uses it. */
  findings: DetailedFinding[];
  leftOut: RuleCount[];
  /** The named clients whose verdict depends on an unknown value. */
  uncheckedClients?: readonly string[];
  /** Set for a signed card, where the settings have no keys to verify it with. */
  isUnverified?: true;
}

/** What the rules make of one file. */
export interface Analysis {
  /** The file's text, without its byte order mark. */
  file: TextFile;
  bom: string;
  document: { text: string; bom: string };
  cards: AnalysedCard[];
  /** In order of position, and at most `MAX_FINDINGS` for each card. */
  findings: DetailedFinding[];
  /** The findings past that limit. */
  leftOut: RuleCount[];
  /** The fix of every finding, listed or left out. */
  fixes: { rule: string; edit: TextEdit }[];
  /** For each suppressed finding, the `ignore` entries that match it. There are none where a comment suppressed it. */
  suppressed: IgnoreEntry[][];
  /** How many findings the earlier version had too. They are not listed. None unless the host asked. */
  old?: number;
  hasOldError?: boolean;
  /** The repository's paths of the other files that the cards rest on. Most runs never ask. */
  listImports: () => readonly string[];
  /** Set where a search found the file and it holds no card, such as another protocol's `agent.json`. */
  isForeign: boolean;
  /** Set by a host that asked the running agent. */
  probed?: ProbedInterface[];
}
