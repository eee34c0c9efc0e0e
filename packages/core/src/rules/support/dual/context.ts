import type { CardContext } from "../../../contract/rule.ts";

export const messages = {
  noNewHalf: "{{subject}} only in the v0.3 form, which v1.0 clients do not read. {{remedy}}.",
  noOldHalf: "{{subject}} only in the v1.0 form, which v0.3 clients do not read. {{remedy}}.",
  unlisted: `"supportedInterfaces" does not list "{{url}}" with the same binding and version, so old and new clients are told different things. Correct one of the two.`,
  disagree: `"{{key}}" disagrees with "{{counterpart}}", so old and new clients are told different things. Correct one of the two.`,
};

/** What each part of `dual-card-consistent` is given. */
export type DualContext = CardContext<keyof typeof messages>;
