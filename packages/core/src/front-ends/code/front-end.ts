import type { CardFile } from "../../contract/card-file.ts";
import type { FileReading, FrontEnd, SourceProblem, TextFile } from "../../contract/front-end.ts";
import { decodeText, type Source } from "../../json/document.ts";
import type { Range } from "../../json/range.ts";
import { stringsIn } from "../../json/strings.ts";
import { findSecrets } from "../../secrets/find-secrets.ts";
import { fold } from "../../text/words.ts";
import { isCardByContent, isCardName, isCopyOfCard, statesA2aVersion } from "../card-shape.ts";
import { blankSettler } from "./blanks.ts";
import { CodeCardSource } from "./card-source.ts";
import { Imports } from "./imports.ts";
import type { Language } from "./language.ts";
import { ServedCard } from "./served-card.ts";
import type { Value } from "./values.ts";

const UNREADABLE = {
  tooLarge: "The file is larger than 1 MiB, so no card in it was checked. Move the card into a file of its own.",
  encoding: "The file is not UTF-8, so no card in it was checked. Save it as UTF-8.",
  syntax: "The file is not valid {{language}} here, so the card in it was not checked. Fix the syntax error.",
};

const NO_CARD =
  "No agent card is written out in this file, so nothing was checked. Name the file that has its fields, or lint the URL that serves it.";

function unreadable(language: Language, file: TextFile, cause: keyof typeof UNREADABLE, range: Range = [0, 0]) {
  const data = { language: language.name };
  const problem: SourceProblem = { rule: "valid-source", message: UNREADABLE[cause], data, place: { file, range } };
  return { file, bom: "", cards: [], problem };
}

/** Notes where the card's secrets are written, so that no code frame shows them. */
function noteSecrets(source: CodeCardSource): void {
  const { document } = source;
  const secrets = document.root ? findSecrets(document.text) : [];
  const strings = secrets.length > 0 ? stringsIn(document.tree) : [];
  let index = 0;
  for (const { range } of secrets) {
    while ((strings[index]?.range[1] ?? Infinity) <= range[0]) index++;
    const holder = strings[index];
    if (!holder || holder.range[0] > range[0]) continue;
    const place = source.placeOf(holder.at, range);
    (place.file.secrets ??= []).push(place.range);
  }
}

/** A constant that holds both the tags and the modes of a card must not be fixed as either. */
function sharingTest(cards: readonly ServedCard[]): (value: Value) => boolean {
  const keyOf = ({ place: { file, range } }: Value) => `${range.join()} ${file.path ?? ""}`;
  const roles = new Map<string, Set<string>>();
  for (const card of cards) {
    card.visit((at, value) => {
      if (!value.isShared) return;
      const field = fold(at.memberName ?? "");
      roles.set(keyOf(value), (roles.get(keyOf(value)) ?? new Set()).add(field.endsWith("modes") ? "modes" : field));
    });
  }
  return (value) => value.isShared !== undefined && ((roles.get(keyOf(value))?.size ?? 0) > 1 || value.isShared());
}

function readCode(language: Language, content: Source, cardFile: CardFile): FileReading {
  const { repository } = cardFile;
  const decoded = decodeText(content);
  if ("fault" in decoded) return unreadable(language, { text: "" }, decoded.fault);

  const file: TextFile = { path: repository?.path, text: decoded.text };
  const imports = new Imports(repository?.files, file);
  const reading = language.read(file, { repository, imports });
  if ("syntaxError" in reading)
    return { ...unreadable(language, file, "syntax", reading.syntaxError), bom: decoded.bom };

  const withBlanksUnknown = blankSettler(file, { repository, imports });
  const found = reading.cards
    .map((card) => ({ card, served: new ServedCard(withBlanksUnknown(card)) }))
    .filter(({ card, served }) => {
      const { root } = served.document;
      if (card.layout !== undefined || !root) return true;
      if (isCardName(card.name)) return isCardByContent(root, served) || statesA2aVersion(root);
      return isCardByContent(root, served) && !isCopyOfCard(root, served);
    });
  if (found.length === 0 && !cardFile.isDiscovered) {
    const problem: SourceProblem = { rule: "is-agent-card", message: NO_CARD, place: { file, range: [0, 0] } };
    return { file, bom: decoded.bom, cards: [], problem };
  }
  const context = { file, language, isShared: sharingTest(found.map(({ served }) => served)) };
  const cards = found.map(({ card, served }) => new CodeCardSource(card, served, context));
  cards.forEach(noteSecrets);
  return { file, bom: decoded.bom, cards, imports: imports.paths };
}

export const codeFrontEnd = (language: Language): FrontEnd => ({
  read: (content, file) => readCode(language, content, file),
});
