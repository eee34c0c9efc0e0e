// Chooses the front end for a file. A parser is loaded only for a file whose text suggests a card.
import { extensionOf, isCodePath, JAVASCRIPT_EXTENSIONS } from "../config/content-paths.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { FrontEnd } from "../contract/front-end.ts";
import { hasCardKeys } from "../front-ends/card-shape.ts";
import { jsonByContent } from "../front-ends/json-by-content.ts";
import { jsonFrontEnd } from "../front-ends/json.ts";
import { decodeText, roughTextOf, type Source } from "../json/document.ts";
import { MAX_BYTES } from "../json/limits.ts";

const OWN_KEY = /(?:in|out)put[_-]?modes|supported[_-]?interfaces|preferred[_-]?transport/i;
const SKILLS = /\bskills\b/i;
const BESIDE_SKILLS = /capabilities|protocol[_-]?version/i;
const CARD_TYPE = /agent_?card/i;

const NO_CARDS: FrontEnd = { read: () => ({ file: { text: "" }, bom: "", cards: [] }) };

/** A bundle has few lines, and long ones. */
const MINIFIED = { leastLength: 5000, leastLineLength: 500 };

function looksBuilt(path: string, text: string): boolean {
  if (!/^[cm]?js$/.test(extensionOf(path)) || text.length < MINIFIED.leastLength) return false;
  return text.length > MAX_BYTES || text.length / text.split("\n").length > MINIFIED.leastLineLength;
}

/** A quick test of a file's text, which is true for every file that holds a card and for few others. */
export function mayHoldCard(path: string, content: Source): boolean {
  const text = roughTextOf(content);
  const hasWords = OWN_KEY.test(text) || (SKILLS.test(text) && BESIDE_SKILLS.test(text));
  if (!isCodePath(path)) return hasWords;
  if (!(hasWords || CARD_TYPE.test(text)) || looksBuilt(path, text)) return false;
  // Code that cannot be parsed is reported, so it takes more than a mention.
  return "text" in decodeText(content) || hasCardKeys(text.match(/\b\w+(?=["']?[ \t]*[:=])/g) ?? []);
}

/** The front end for a file that is taken to hold a card: by its extension for code, and else JSON. */
export async function loadFrontEnd(path: string): Promise<FrontEnd> {
  if (!isCodePath(path)) return jsonFrontEnd;
  const extension = extensionOf(path);
  const { codeFrontEnd } = await import("../front-ends/code/front-end.ts");
  if (JAVASCRIPT_EXTENSIONS.includes(extension)) {
    const { loadJavaScript } = await import("../front-ends/javascript/index.ts");
    return codeFrontEnd(await loadJavaScript(`.${extension}`));
  }
  const { loadPython } = await import("../front-ends/python/index.ts");
  return codeFrontEnd(await loadPython());
}

/** The front end for a file that only its content can make a card's. It loads no parser where a quick look rules that out. */
export async function loadFrontEndByContent(path: string, content: Source): Promise<FrontEnd> {
  if (!mayHoldCard(path, content)) return NO_CARDS;
  return isCodePath(path) ? loadFrontEnd(path) : jsonByContent;
}

/** Whether a file holds a card by its content. One that is too broken to be read counts. */
export async function holdsCard(path: string, content: Source, file: CardFile): Promise<boolean> {
  const reading = (await loadFrontEndByContent(path, content)).read(content, file);
  return reading.cards.length > 0 || reading.problem !== undefined;
}
