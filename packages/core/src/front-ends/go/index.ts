import { lazily } from "../../util/lazily.ts";
import type { Language, Spelling } from "../code/language.ts";
import { loadGrammar } from "../tree-sitter/grammars.ts";
import { realign } from "./alignment.ts";
import { goImports } from "./imports.ts";
import { GO_LIBRARY } from "./library.ts";
import { lowerGo } from "./lowering/index.ts";
import { GO_SDK, readSdkCard } from "./sdk.ts";
import { readOwnCard } from "./structs.ts";

const SPELLING: Spelling = {
  true: "true",
  false: "false",
  null: "nil",
  keyForm: "bare",
  stringList: ["[]string{", "}"],
  realign,
};

export const loadGo = lazily(async (): Promise<Language> => {
  const parser = await loadGrammar("go");
  return {
    nameOf: () => "Go",
    lower: (file) => lowerGo(parser(), file),
    imports: goImports,
    library: GO_LIBRARY,
    sdk: GO_SDK,
    spelling: SPELLING,
    readCards: (cards, context) =>
      cards.map((card) =>
        // A struct that embeds the SDK's card is the project's own.
        card.isOfSdk && card.type?.path !== undefined && !card.type.class
          ? readSdkCard(card.record, card.type.path, context.wire)
          : readOwnCard(card, context),
      ),
  };
});
