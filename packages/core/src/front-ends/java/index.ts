import { lazily } from "../../util/lazily.ts";
import type { Language } from "../code/language.ts";
import { readUntypedCard } from "../code/own-type.ts";
import { loadGrammar } from "../tree-sitter/grammars.ts";
import { javaImports } from "./imports.ts";
import { JAVA_LIBRARY } from "./library.ts";
import { lowerJava } from "./lowering/index.ts";
import { JAVA_SDK, readJavaCard } from "./sdk.ts";

export const loadJava = lazily(async (): Promise<Language> => {
  const parser = await loadGrammar("java");
  return {
    nameOf: () => "Java",
    lower: (file) => lowerJava(parser(), file),
    imports: javaImports,
    library: JAVA_LIBRARY,
    sdk: JAVA_SDK,
    spelling: {
      true: "true",
      false: "false",
      null: "null",
      keyForm: "quoted",
      stringList: ["java.util.List.of(", ")"],
    },
    readCards: (cards, { wire }) =>
      cards.map((card) =>
        card.isOfSdk ? readJavaCard(card.record, card.type?.path ?? "", wire) : readUntypedCard(card, wire),
      ),
  };
});
