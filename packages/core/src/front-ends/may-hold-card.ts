import { extensionOf, isCodePath } from "../config/content-paths.ts";
import { decodeText, roughTextOf, type Source } from "../json/document.ts";
import { MAX_BYTES } from "../json/limits.ts";
import { hasCardKeys } from "./card-shape.ts";

const OWN_KEY = /put[_-]?modes|supported[_-]?interfaces|preferred[_-]?transport/i;
const SKILLS = /\bskills\b/i;
const BESIDE_SKILLS = /capabilities|protocol[_-]?version/i;
const CARD_TYPE = /agent_?card/i;
/** One pass rules out nearly every file, in half the time of three. */
const ANY_WORD = new RegExp(`${OWN_KEY.source}|skills|${CARD_TYPE.source}`, "i");

/** A bundle has few lines, and long ones. */
const MINIFIED = { leastLength: 5000, leastLineLength: 500 };

function looksBuilt(path: string, text: string): boolean {
  if (!/^[cm]?js$/.test(extensionOf(path)) || text.length < MINIFIED.leastLength) return false;
  return text.length > MAX_BYTES || text.length / text.split("\n").length > MINIFIED.leastLineLength;
}

/** A quick test of a file's text, which is true for every file that holds a card and for few others. */
export function mayHoldCard(path: string, content: Source): boolean {
  const text = roughTextOf(content);
  if (!ANY_WORD.test(text)) return false;
  const hasWords = OWN_KEY.test(text) || (SKILLS.test(text) && BESIDE_SKILLS.test(text));
  if (!isCodePath(path)) return hasWords;
  if (!(hasWords || CARD_TYPE.test(text)) || looksBuilt(path, text)) return false;
  // Code that cannot be parsed is reported, so it takes more than a mention.
  return "text" in decodeText(content) || hasCardKeys(text.match(/\b\w+(?=["']?[ \t]*[:=])/g) ?? []);
}
