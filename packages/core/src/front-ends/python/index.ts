import { describeSdk, findProjectSdk } from "../../sdk/project-sdk.ts";
import { lazily } from "../../util/lazily.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import { readBuiltCard } from "../code/built-card.ts";
import type { CodeCard, Language, ReadingContext } from "../code/language.ts";
import { readUntypedCard } from "../code/own-type.ts";
import { loadGrammar } from "../tree-sitter/grammars.ts";
import { pythonImports } from "./imports.ts";
import { PYTHON_LIBRARY } from "./library.ts";
import { lowerPython } from "./lowering/index.ts";
import { planMigration } from "./migration/index.ts";
import { needsMigration, readSdkCard } from "./sdk/card.ts";
import { keywordFor, PYTHON_SDK } from "./sdk/classes.ts";
import { PYTHON_SERVERS } from "./servers.ts";
import { SPELLING } from "./spelling.ts";

function readCards(cards: readonly FoundCard[], context: ReadingContext): CodeCard[] {
  const ofSdk = cards.filter(({ isOfSdk }) => isOfSdk).map(({ record }) => record);
  const sdk = ofSdk.length > 0 ? findProjectSdk(context.repository, "python") : undefined;
  const outdated = ofSdk.filter((card) => needsMigration(card, sdk));
  const migrations =
    sdk &&
    planMigration(
      outdated,
      cards.map(({ record }) => record),
      describeSdk(sdk),
      context,
    );
  return cards.map((card) => {
    if (card.recipe) return readBuiltCard(card, card.recipe, context.wire, keywordFor);
    if (!card.isOfSdk) return readUntypedCard(card, context.wire);
    const [read, migration] = [readSdkCard(card.record, context, sdk), migrations?.get(card.record)];
    return migration ? { ...read, observations: [migration] } : read;
  });
}

export const loadPython = lazily(async (): Promise<Language> => {
  const parser = await loadGrammar("python");
  return {
    nameOf: () => "Python",
    lower: (file) => lowerPython(parser(), file),
    imports: pythonImports,
    library: PYTHON_LIBRARY,
    sdk: PYTHON_SDK,
    servers: PYTHON_SERVERS,
    spelling: SPELLING,
    readCards,
  };
});
