import { findProjectSdk } from "../../sdk/project-sdk.ts";
import { lazily } from "../../util/lazily.ts";
import type { Language } from "../code/language.ts";
import { readUntypedCard } from "../code/own-type.ts";
import { loadGrammar } from "../tree-sitter/grammars.ts";
import { pythonImports } from "./imports.ts";
import { PYTHON_LIBRARY } from "./library.ts";
import { lowerPython } from "./lowering/index.ts";
import { readSdkCard } from "./sdk/card.ts";
import { PYTHON_SDK } from "./sdk/classes.ts";

export const loadPython = lazily(async (): Promise<Language> => {
  const parser = await loadGrammar("python");
  return {
    nameOf: () => "Python",
    lower: (file) => lowerPython(parser, file),
    imports: pythonImports,
    library: PYTHON_LIBRARY,
    sdk: PYTHON_SDK,
    spelling: { true: "True", false: "False", null: "None", keyForm: "quoted" },
    readCards: (cards, { wire, repository }) =>
      cards.map((card) =>
        card.isOfSdk
          ? readSdkCard(card.record, wire, findProjectSdk(repository, "python"))
          : readUntypedCard(card, wire),
      ),
  };
});
