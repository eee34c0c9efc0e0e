import { at, card, skill, text } from "../../../test/support/cards.js";

export const CARD = "agents/agent-card.json";

export const GOOD = card();
/** One warning, which has no fix. */
export const WARNED = card({ colour: "blue" });
/** One fixable error, on line 7 in columns 26 to 35. */
export const BAD = at({ protocolBinding: "jsonrpc" });

export const skills = (count, patch) =>
  Array.from({ length: count }, (_, index) => skill({ id: `skill-${index}`, name: `Skill ${index}`, ...patch }));

/** The number of the first line that holds a text. */
export const lineOf = (value, part) =>
  (typeof value === "string" ? value : text(value)).split("\n").findIndex((line) => line.includes(part)) + 1;

/** A card with that many errors, each on a line of its own. */
export const withErrors = (count) => card({ skills: skills(count, { description: 1 }) });

/** A card with that many warnings, each for a key of its own. */
export const withWarnings = (count) =>
  card(Object.fromEntries(Array.from({ length: count }, (_, index) => [`colour${index}`, "blue"])));
