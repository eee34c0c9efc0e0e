import type { Delivery } from "../contract/card-file.ts";
import type { Located } from "../json/located.ts";
import type { Candidate } from "./candidates.ts";
import type { CardReader } from "./card-reader.ts";
import type { QuirkId } from "./quirks.ts";

/**
 * `loses` silently drops some of the card's security. `callsFail` picks an interface, but cannot call it. `degrades`
 * works, except for the feature in question.
 */
export type Reaction = "refuses" | "loses" | "callsFail" | "degrades" | "unknown";

/** How a client turns JSON into a card. */
export interface Parser {
  /** Set for a client that reads `url`, `additionalInterfaces` and `security`, and not their v1.0 successors. */
  layout?: "0.3";
  /** What it assumes where `preferredTransport` is absent, if not `JSONRPC`. */
  defaultBinding?: string;
  /** The spellings that it reads besides camelCase. */
  keys: "exact" | "snakeCase" | "anyCase";
  /**
   * What it converts from v0.3. With `whereMissing`, a `security` is converted on a card or skill that has no
   * `securityRequirements`. With `overwritesCard`, only the card's is, and it replaces `securityRequirements`.
   */
  converts?: {
    endpoints?: true;
    extendedCardFlag?: true;
    schemes?: true;
    security?: "whereMissing" | "overwritesCard";
  };
  /** A quirk that is not listed does no harm. */
  reactions: Partial<Record<QuirkId, Reaction>>;
}

/** For a platform whose evidence covers only cards that are well formed. */
export const UNKNOWN_IF_MALFORMED: Parser["reactions"] = {
  byteOrderMark: "unknown",
  missingField: "unknown",
  missingCapabilities: "unknown",
  wrongScalar: "unknown",
  wrongContainer: "unknown",
  textForObject: "unknown",
  wrongParams: "unknown",
  nullSkills: "unknown",
  nullObject: "unknown",
  nullText: "unknown",
  nullInterface: "unknown",
  badAddress: "unknown",
  emptyScheme: "unknown",
  severalWrappers: "unknown",
};

/** The protocol versions that a client likes equally well. An absent version is the empty string. */
interface VersionTier {
  words: string;
  test(version: string): boolean;
  takesLast?: true;
}

export const ANY_VERSION: VersionTier = { words: "any version", test: () => true };
export const EXACTLY_V1: VersionTier = { words: `exactly "1.0"`, test: (version) => version === "1.0" };

/** How a client picks an interface. The first usable one settles the binding, and the tiers choose within it. */
export interface Picker {
  bindings: readonly string[];
  ignoresBindingCase?: true;
  /** Set where the application, and not the client, decides on a binding that A2A does not define. */
  allowsCustomBindings?: true;
  /** The best first. An interface in none of them is not usable. */
  versions: readonly VersionTier[];
  /** For a client that checks addresses. `expectedForm` gives the form that a URL should have, if it does not. */
  urls?: { words: string; expectedForm(url: string, binding: string): string | undefined };
}

export interface ProfileContext {
  reader: CardReader;
  root: Located;
  /** The interfaces that the client finds, usable or not. */
  candidates: readonly Candidate[];
  picked: Candidate | undefined;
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
