import type { CardOrigin } from "../../contract/card-origin.ts";
import type { FileReading, FrontEnd, Observation } from "../../contract/front-end.ts";
import type { TextFile } from "../../contract/place.ts";
import { decodeText, type Source } from "../../json/document.ts";
import { fold } from "../../text/words.ts";
import { groupBy } from "../../util/group-by.ts";
import { lazily } from "../../util/lazily.ts";
import { memoize } from "../../util/memoize.ts";
import type { Tracked } from "../analysis/memo.ts";
import { builtCardsIn } from "../analysis/cards/built-cards.ts";
import { findCards, type FoundCard } from "../analysis/cards/find-cards.ts";
import { servedValuesIn } from "../analysis/cards/served-values.ts";
import { Dependents } from "../analysis/dependents.ts";
import { parseCacheOf } from "../analysis/modules/parse-cache.ts";
import { programWith, type Program } from "../analysis/program.ts";
import { hasCardKeys, isCardByContent, isCardName, statesA2aVersion } from "../card-shape.ts";
import { placeOf } from "../tree/build.ts";
import { Module } from "../tree/module.ts";
import { CodeCardSource } from "./card-source.ts";
import { withDoubts } from "./doubts.ts";
import type { CodeCard, Language } from "./language.ts";
import type { PrintContext } from "./printer/repair.ts";
import { noteSecrets } from "./secrets.ts";
import { ServedCard } from "./served-card.ts";
import type { Value } from "./values.ts";
import { WireBuilder } from "./wire.ts";
import { readWiring } from "./wiring.ts";

/** A line of Jinja or EJS. Such a file becomes code only once a generator has filled it in. */
const TEMPLATE_TAG = /^[ \t]*(?:\{%|<%)|\{\{-? ?(?:cookiecutter|copier)\b/m;

/** Without a tree, the words before `:`, `=`, `,` or `(` are taken for keys. */
const mentionsCardKeys = ({ text }: TextFile): boolean => hasCardKeys(text.match(/\b\w+(?=["']?[ \t]*[:=,(])/g) ?? []);

/** A constant that holds both the tags and the modes of a card must not be fixed as either. */
function otherRoleFinder(cards: readonly ServedCard[]): PrintContext["otherRoleOf"] {
  const roleOf = (key = "") => fold(key).replace(/.*modes$/, "modes");
  const uses = lazily(() => {
    const all: { value: Value; role: string; card: ServedCard; at: Parameters<ServedCard["entryAt"]>[0] }[] = [];
    for (const card of cards) card.visit((at, value) => all.push({ value, role: roleOf(at.memberName), card, at }));
    return groupBy(all, ({ value }) => value.origin?.node);
  });
  return (at, { origin }) => {
    const other =
      origin &&
      uses()
        .get(origin.node)
        ?.find(({ role }) => role !== roleOf(at.memberName));
    const places = other?.at.trail.flatMap((step) => other.card.entryAt(step).keyPlace ?? []);
    return places?.at(-1);
  };
}

/** The keys of a record without a class fit other protocols too. Its values tell. */
function isOfA2a({ isServed, name }: FoundCard, { layout }: CodeCard, served: ServedCard): boolean {
  const { root } = served.document;
  if (layout !== undefined || !root) return true;
  // Other protocols serve a manifest at `agent.json` too.
  if (isServed) return root.member("name") !== undefined || isCardByContent(root, served);
  return isCardByContent(root, served) || (isCardName(name) && statesA2aVersion(root));
}

function readModule(
  language: Language,
  extension: string,
  module: Module,
  program: Program,
  { repository, isDiscovered = false }: CardOrigin,
) {
  const { file } = module;
  const { records, unread } = servedValuesIn(module, program);
  const found = [...findCards(module, program, records, isDiscovered), ...builtCardsIn(module, program, repository)];
  found.sort((a, b) => a.site.range[0] - b.site.range[0]);
  const dependents = new Dependents(
    program,
    found.map(({ record }) => record),
  );
  const wire = new WireBuilder(file, dependents, found, language.spelling.keyForm);
  const reading = { module, program, wire, repository };
  const read = language.readCards(found, reading).flatMap((card, index) => {
    const [site, served] = [found[index], new ServedCard(withDoubts(card.root))];
    return site && isOfA2a(site, card, served) ? [{ card, name: site.name, served }] : [];
  });

  const data = { language: language.nameOf(extension) };
  const broken = [...wire.syntaxErrors].map((place): Observation => ({ kind: "importSyntax", place, data }));
  const context = {
    file,
    spelling: language.spelling,
    dependents,
    otherRoleOf: otherRoleFinder(read.map(({ served }) => served)),
  };
  const cards = read.map(({ card, name, served }, index) => {
    const observations = [...(card.observations ?? []), ...(index === 0 ? broken : [])];
    return new CodeCardSource({ ...card, observations }, name, served, readWiring(card, reading), context);
  });
  cards.forEach(noteSecrets);

  const observations = unread.slice(0, 1).map((node): Observation => ({ kind: "unreadCard", place: placeOf(node) }));
  const isEmpty = cards.length + observations.length === 0 && !isDiscovered;
  return { cards, observations: isEmpty ? [atStart("noCardInCode", file)] : observations };
}

const atStart = (kind: Observation["kind"], file: TextFile): Observation => ({ kind, place: { file, range: [0, 0] } });

/** A search reads each file to see whether it holds a card, and the engine then reads it again. */
const readingsOf = memoize<Program, Map<string, Tracked<Pick<FileReading, "cards" | "observations">>>>(
  () => new Map(),
  new WeakMap(),
);

function readCode(language: Language, extension: string, content: Source, cardFile: CardOrigin): FileReading {
  const decoded = decodeText(content);
  if ("fault" in decoded) {
    const file = { text: "" };
    return { file, bom: "", cards: [], observations: [atStart(decoded.fault, file)] };
  }
  const { bom, text } = decoded;
  const parsed = parseCacheOf(language).parse(cardFile.repository?.path, text, extension);
  const { file } = parsed;
  if (!(parsed instanceof Module)) {
    const syntax: Observation = {
      kind: "syntax",
      place: parsed.syntaxError,
      data: { language: language.nameOf(extension) },
    };
    const otherwise = cardFile.isDiscovered ? [] : [atStart("noCardInCode", file)];
    return {
      file,
      bom,
      cards: [],
      observations:
        mentionsCardKeys(file) && !(cardFile.isDiscovered && TEMPLATE_TAG.test(text)) ? [syntax] : otherwise,
    };
  }
  const program = programWith(parsed, language, cardFile.repository);
  const known = readingsOf(program);
  const key = `${String(cardFile.isDiscovered)} ${file.path ?? ""}`;
  const { result, paths } =
    known.get(key) ?? program.track(() => readModule(language, extension, parsed, program, cardFile));
  known.set(key, { result, paths });
  // Where many cards share a module, each depends on all the others, and most runs never ask.
  const imports = lazily(() => paths().filter((path) => path !== file.path));
  return {
    file,
    bom,
    ...result,
    get imports() {
      return imports();
    },
  };
}

/** `extension` has no dot. */
export const codeFrontEnd = (language: Language, extension: string): FrontEnd => ({
  read: (content, file) => readCode(language, extension, content, file),
});
