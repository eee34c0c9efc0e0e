import { mayBeForeign } from "../contract/card-origin.ts";
import type { CardSource, FrontEnd, Printed } from "../contract/front-end.ts";
import type { Place, TextFile } from "../contract/place.ts";
import { Editor } from "../edit/editor.ts";
import type { Edit } from "../edit/edits.ts";
import { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import { rangeOf } from "../json/tree.ts";
import { recogniseCard } from "../model/recognise.ts";

/** A card that is the whole of its file. */
export class JsonCardSource implements CardSource {
  #editor: Editor | undefined;

  constructor(
    readonly document: JsonDocument,
    private readonly file: TextFile,
  ) {}

  placeOf(at: Located | undefined, mark?: "key" | Range): Place {
    return { file: this.file, range: Array.isArray(mark) ? mark : this.#rangeOf(at, mark) };
  }

  print(edits: readonly Edit[]): Printed {
    return { edit: (this.#editor ??= new Editor(this.document)).toTextEdit(edits) };
  }

  #rangeOf(at: Located | undefined, mark: "key" | undefined): Range {
    if (!at) return [0, 0];
    const { tree } = this.document;
    const key = mark && tree.keyOf(at);
    const [start, end] = rangeOf(key ?? tree.valueOf(at));
    const isBracketOnly = mark && !key && (at.isObject() || at.isList());
    return [start, isBracketOnly ? start + 1 : end];
  }
}

/** Takes a file for one card, valid or not. The rules then say what is wrong with it. */
export const jsonFrontEnd: FrontEnd = {
  read(source, cardFile) {
    const document = new JsonDocument(source);
    const file = { text: document.text };
    const isForeign = mayBeForeign(document, cardFile) && !recogniseCard(document.root);
    return { file, bom: document.bom, cards: isForeign ? [] : [new JsonCardSource(document, file)] };
  },
};
