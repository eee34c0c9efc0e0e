import type { Located } from "../json/located.ts";
import type { QuirkId } from "./quirks.ts";

/** `loses` drops some of the card's security without a word; `callsFail` picks an interface, but its calls fail. */
export type Reaction = "refuses" | "loses" | "callsFail" | "unknown";

/** How a client turns JSON into a card. */
export interface Parser {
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
  /** The best first. An interface in none of them is not usable. */
  versions: readonly VersionTier[];
  /** For a client that checks addresses. `expectedForm` gives the form that a URL should have, if it does not. */
  urls?: { words: string; expectedForm(url: string, binding: string): string | undefined };
}

/** What one client does with a card, in its default configuration. */
export interface Profile {
  /** As `clients` and `--client` name it. */
  name: string;
  /** As a sentence names it. */
  title: string;
  source: string;
  version: string;
  /** Whether the client was run on cards, or only its source was read. */
  evidence: "run" | "read";
  parser: Parser;
  /** For a client that uses some cards as raw JSON, without decoding them. */
  rawParser?: Parser & { words: string; applies(root: Located): boolean };
  picker: Picker;
}
