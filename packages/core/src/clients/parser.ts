import type { QuirkId } from "./quirks.ts";

/**
 * What a client does about a quirk. With `loses`, it silently drops some of the card's security. With `callsFail`, it
 * picks an interface that it cannot call. With `degrades`, it works except for the feature in question.
 */
export type Reaction = "refuses" | "loses" | "callsFail" | "degrades" | "unknown";

/** How a client turns JSON into a card. */
export interface Parser {
  /** Set for a client that reads `url`, `additionalInterfaces` and `security`, and not their v1.0 successors. */
  layout?: "0.3";
  /** Set for a v0.3 client that checks the types of the v0.3 fields, such as `security` and a flat scheme. */
  decodesV03Types?: true;
  /** Set where it takes 0, 1, "true", "yes" and the like for a boolean, as pydantic does. */
  coercesBooleans?: true;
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

/** The reactions of a platform that is known only for well-formed cards. */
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
