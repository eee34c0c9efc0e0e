import { createScanner } from "jsonc-parser";
import type { FrontEnd } from "../contract/front-end.ts";
import { indentAt } from "../edit/layout.ts";
import { JsonDocument, roughTextOf } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import { hasCardShape, isCardByContent } from "./card-shape.ts";
import { JsonCardSource } from "./json.ts";

/** The top-level members of a text that is no valid JSON. A missing bracket upsets the depth, but not the indentation. */
function topLevelMembersOf(text: string): { name: string; mayBeList: boolean }[] {
  const scanner = createScanner(text, true);
  const members: { name: string; mayBeList: boolean }[] = [];
  let depth = 0;
  let firstIndent: string | undefined;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    const first = text.charAt(offset);
    if (depth === 0 && members.length === 0 && first === "[") break;
    depth += Number("{[".includes(first)) - Number("}]".includes(first));
    const [, name, value] = /^["']?([\w-]+)["']?\s*:?\s*(\S)/.exec(text.slice(offset, offset + 80)) ?? [];
    if (name === undefined || (depth !== 1 && members.length === 0)) continue;
    const indent = indentAt(text, offset);
    if (members.length === 0) firstIndent = indent;
    if (depth === 1 || (indent && indent === firstIndent)) members.push({ name, mayBeList: value === "[" });
  }
  return members;
}

/** A list of cards is most often a registry's data. Under the name of one card, it is a mistake. */
const isCardInList = (root: Located, path = ""): boolean =>
  /agent[-_]?card\.json$/i.test(path) && root.elements.some((element) => isCardByContent(element));

/** For a JSON file that only its content can make a card. A broken card counts, and other JSON is left alone. */
export const jsonByContent: FrontEnd = {
  read(source, { path }) {
    const document = new JsonDocument(source);
    const { root, text, bom } = document;
    const isCard = root
      ? isCardByContent(root) || isCardInList(root, path)
      : hasCardShape(topLevelMembersOf(text || roughTextOf(source)));
    const file = { text };
    return { file, bom, cards: isCard ? [new JsonCardSource(document, file)] : [] };
  },
};
