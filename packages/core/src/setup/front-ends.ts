// Chooses the front end for a file. A parser is loaded only for a file whose text suggests a card.
import type { CodeLanguage } from "../contract/code-languages.ts";
import { codeLanguageOf, extensionOf, isCodePath } from "../config/content-paths.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { FrontEnd } from "../contract/front-end.ts";
import type { Language } from "../front-ends/code/language.ts";
import { jsonByContent } from "../front-ends/json-by-content.ts";
import { jsonFrontEnd } from "../front-ends/json.ts";
import { mayHoldCard } from "../front-ends/may-hold-card.ts";
import type { Source } from "../json/document.ts";

const NO_CARDS: FrontEnd = { read: () => ({ file: { text: "" }, bom: "", cards: [] }) };

const LOADERS: Record<CodeLanguage, () => Promise<Language>> = {
  python: async () => (await import("../front-ends/python/index.ts")).loadPython(),
  javascript: async () => (await import("../front-ends/javascript/index.ts")).javaScript,
  go: async () => (await import("../front-ends/go/index.ts")).loadGo(),
  java: async () => (await import("../front-ends/java/index.ts")).loadJava(),
  csharp: async () => (await import("../front-ends/csharp/index.ts")).loadCsharp(),
};

/** The front end for a file that is taken to hold a card: by its extension for code, and else JSON. */
export async function loadFrontEnd(path: string): Promise<FrontEnd> {
  const language = codeLanguageOf(path);
  if (!language) return jsonFrontEnd;
  const { codeFrontEnd } = await import("../front-ends/code/front-end.ts");
  return codeFrontEnd(await LOADERS[language](), extensionOf(path));
}

/** The front end for a file that only its content can make a card's. It loads no parser where a quick look rules that out. */
export async function loadFrontEndByContent(path: string, content: Source): Promise<FrontEnd> {
  if (!mayHoldCard(path, content)) return NO_CARDS;
  return isCodePath(path) ? loadFrontEnd(path) : jsonByContent;
}

/** Whether a file holds a card by its content. One that is too broken to be read counts. */
export async function holdsCard(path: string, content: Source, file: CardFile): Promise<boolean> {
  const reading = (await loadFrontEndByContent(path, content)).read(content, file);
  return reading.cards.length > 0 || Boolean(reading.observations?.length);
}
