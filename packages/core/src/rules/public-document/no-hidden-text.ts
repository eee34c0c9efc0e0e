import { defineRule } from "../../contract/rule.ts";
import { splice } from "../../edit/edits.ts";
import { findHidden, findLoneSurrogates, mayHideText } from "../../text/hidden.ts";
import { plural } from "../../text/words.ts";
import { joinParts } from "../../unknowns/string-parts.ts";
import { writtenTextsOf } from "../support/written-strings.ts";

const messages = {
  tags: "This text holds {{count}}, from {{first}} on. Tag characters spell out words that a model reads and a reviewer cannot see: remove them.",
  direction:
    "This text holds {{count}}, from {{first}} on. With a direction control, a reviewer does not see what a program reads: remove it.",
  invisible:
    "This text holds {{count}}, from {{first}} on, so a reviewer does not see what a program reads. Remove what is hidden.",
  halfCharacter:
    "This text holds {{first}}, half of a character such as an emoji. UTF-8 cannot encode it, so the Python client refuses the card. Remove it, and cut text only between whole characters.",
};

/** For an unknown part, which may be in a script that needs joiners and direction controls beside it. */
const ARABIC_LETTER = "\u0627";

function messageIdFor(hidden: string): keyof typeof messages {
  if (/[\u{E0000}-\u{E007F}]/u.test(hidden)) return "tags";
  return /[\u202A-\u202E\u2066-\u2069]/.test(hidden) ? "direction" : "invisible";
}

const codePointOf = (text: string): string =>
  `U+${(text.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

export const noHiddenText = defineRule({
  name: "no-hidden-text",
  severity: "error",
  summary: "Disallow characters that a reviewer cannot see.",
  why: `Other agents put a card's text into their prompts. Tag characters, direction overrides, control and zero-width characters let it say one thing to the person who approves it and another to the model. The rule reads every key and string, and reports each once.

Invisible characters that ordinary text needs are accepted: tabs and line ends, direction marks, joiners and variation selectors beside an emoji or a script that uses them, flag sequences, soft hyphens, word breaks in Thai and similar scripts, and embeddings and isolates in text with right-to-left letters. A long run of any of these is reported. Letters that only look alike are not.

Half of a surrogate pair, which is left when text is cut in the middle of an emoji, is reported too.`,
  repair: "suggest",
  messages,
  examples: {
    bad: `{ "name": "Parcel\\u200B Agent", "defaultInputModes": ["text/plain"] }`,
    good: { name: "Parcel Agent" },
  },
  check(context) {
    for (const { value, parts, inDocument, marking } of writtenTextsOf(context, mayHideText)) {
      const halves = findLoneSurrogates(value);
      const runs = halves.length > 0 ? halves : findHidden(parts ? joinParts(parts, ARABIC_LETTER) : value);
      const [first] = runs;
      if (!first) continue;
      const hidden = runs.map((run) => value.slice(...run)).join("");
      const edits = inDocument && runs.map((run) => splice(inDocument(run)));
      context.report({
        messageId: halves.length > 0 ? "halfCharacter" : messageIdFor(hidden),
        data: { count: plural(Array.from(hidden).length, "invisible character"), first: codePointOf(hidden) },
        ...marking(first),
        suggestions: edits && [{ description: "Remove the invisible characters.", edits }],
      });
    }
  },
});
