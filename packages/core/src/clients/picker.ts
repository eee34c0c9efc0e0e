import type { CandidateUrl } from "./candidates.ts";

/** Protocol versions that a client ranks equally. An absent version is the empty string. */
interface VersionTier {
  /** The tier as messages and docs name it. */
  words: string;
  test(version: string): boolean;
  /** Set where the client takes the last matching interface, and not the first. */
  takesLast?: true;
}

export const ANY_VERSION: VersionTier = { words: "any version", test: () => true };
export const EXACTLY_V1: VersionTier = { words: `exactly "1.0"`, test: (version) => version === "1.0" };

/** How a client picks an interface. The first usable one settles the binding, and the tiers choose within it. */
export interface Picker {
  bindings: readonly string[];
  ignoresBindingCase?: true;
  /** Set where a binding that A2A does not define is not ruled out. */
  allowsCustomBindings?: true;
  /** The best first. An interface in none of them is not usable. */
  versions: readonly VersionTier[];
  /** For a client that checks addresses. `expectedForm` gives the form that a URL should have, if it does not. */
  urls?: { words: string; expectedForm(url: CandidateUrl, binding: string): string | undefined };
}
