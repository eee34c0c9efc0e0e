import { extensionOf, isCodePath, isPythonPath } from "../config/content-paths.ts";
import { decodeText, roughTextOf, type Source } from "../json/document.ts";
import { MAX_BYTES } from "../json/limits.ts";
import { CARD_ROUTE_FILE, hasCardKeys } from "./card-shape.ts";

const OWN_KEY = /put[_-]?modes|supported[_-]?interfaces|preferred[_-]?transport/i;
const SKILLS = /\bskills\b/i;
const BESIDE_SKILLS = /capabilities|protocol[_-]?version/i;
/** A class, a function or a variable for a card, or the route that serves one. */
const CARD_TYPE = /agent_?card|well-known\/agent(?:-card)?\.json/i;
/** Python is slow to parse, and most of its files that name a card only fetch one or take one as an argument. */
const MAKES_OR_SERVES = /Card\s*(?:[(.)]|as\b)|(?:card|CARD)\w*(?:\.\w*copy|\s*=\s*(?:\{|dict))|\*\*[\w.]*(?:card|CARD)|well-known|a2a\.server/;
/** One pass rules out nearly every file, in half the time of three. */
const ANY_WORD = new RegExp(`${OWN_KEY.source}|skills|${CARD_TYPE.source}`, "i");

/** Over the size limit, a file with this many lines is a bundle. One with fewer is refused, and not passed over. */
const BUNDLE_LINES = 20_000;
const MINIFIED_STATEMENTS = 10;

/** A minifier packs statements together, as in `a();var b=1;return c`. A line that is merely long does not. */
const isMinified = (line: string): boolean =>
  (line.match(/[;{}](?:var|let|const|function|return|if|class)\b/g)?.length ?? 0) >= MINIFIED_STATEMENTS;

function looksBuilt(path: string, text: string): boolean {
  if (!/^[cm]?js$/.test(extensionOf(path))) return false;
  const lines = text.split("\n");
  const isBundle = text.length > MAX_BYTES && lines.length > BUNDLE_LINES;
  return isBundle || lines.some((line) => ANY_WORD.test(line) && isMinified(line));
}

/** Code over the size limit is searched up to this size, so that its card is refused and not missed. */
export const MAX_SEARCHED_BYTES = 32 * MAX_BYTES;

/** A quick test of a file's text, which is true for every file that holds a card and for few others. */
export function mayHoldCard(path: string, content: Source): boolean {
  const text = roughTextOf(content);
  if (isCodePath(path) && CARD_ROUTE_FILE.test(path)) return true;
  if (!ANY_WORD.test(text)) return false;
  const hasWords = OWN_KEY.test(text) || (SKILLS.test(text) && BESIDE_SKILLS.test(text));
  if (!isCodePath(path)) return hasWords;
  const namesCard = CARD_TYPE.test(text) && (!isPythonPath(path) || MAKES_OR_SERVES.test(text));
  if (!(hasWords || namesCard) || looksBuilt(path, text)) return false;
  // Code that cannot be parsed is reported, so it takes more than a mention.
  return "text" in decodeText(content) || hasCardKeys(text.match(/\b\w+(?=["']?[ \t]*[:=])/g) ?? []);
}
