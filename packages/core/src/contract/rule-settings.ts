import type { Located } from "../json/located.ts";
import type { JsonObject } from "../json/value.ts";
import type { Target } from "../spec/versions.ts";
import type { Config, IgnoreEntry } from "./config.ts";

export interface PublicKey {
  kid: string | undefined;
  jwk: JsonObject;
  /** Why it can verify nothing, as a clause that follows its name. */
  fault: string | undefined;
}

/** At least one key has no fault. A published set may also hold others, such as keys for encryption. */
export type KeySet = readonly PublicKey[];

/** Gives the entries that suppress a rule at a value of a file, or at a field that the value lacks. */
export type IgnoreLookup = (
  rule: string,
  path: string | undefined,
  at: Located | undefined,
  missing?: string,
) => IgnoreEntry[];

/** A config as the rules read it. */
export interface RuleSettings {
  config: Config;
  /** The rules that are on, in the order in which they run. */
  rules: readonly { rule: { name: string } }[];
  /** None to choose by each card. */
  target: Target | undefined;
  migrateTo: string | undefined;
  clients: readonly string[];
  /** The keys that verify signatures. */
  jwks: KeySet | undefined;
  ignoresFor: IgnoreLookup;
}
