import type { Delivery } from "../contract/card-origin.ts";
import type { Located } from "../json/located.ts";
import type { InterfaceCandidate } from "./candidates.ts";
import type { ClientReader } from "./client-reader.ts";
import type { Parser } from "./parser.ts";
import type { Picker } from "./picker.ts";

export interface ProfileContext {
  reader: ClientReader;
  root: Located;
  /** The interfaces that the client finds, usable or not. */
  candidates: readonly InterfaceCandidate[];
  picked: InterfaceCandidate | undefined;
  /** Set for a card that was fetched. */
  served: Delivery | undefined;
}

/** What one client does with a card, in its default configuration. */
export interface Profile {
  /** As `clients` and `--client` name it. */
  name: string;
  /** As a sentence names it. */
  title: string;
  kind: "sdk" | "platform";
  source: string;
  version: string;
  /** Whether the client was run on cards, its source or manual was read, or users reported what it does. */
  evidence: "run" | "read" | "report";
  /** What the tables of the page on clients do not show. Markdown, without the last full stop. */
  remarks?: string;
  parser: Parser;
  /** For a client that uses some cards as raw JSON, without decoding them. */
  rawParser?: Parser & { applies(root: Located): boolean };
  picker: Picker;
  /** Looks for the quirks that only this client cares about. */
  check?(context: ProfileContext): void;
}
