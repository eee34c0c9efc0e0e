import { lazily } from "../../util/lazily.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import type { CodeCard, Language, ReadingContext } from "../code/language.ts";
import { readUntypedCard } from "../code/own-type.ts";
import { readTypedCard } from "../code/typed-sdk.ts";
import { loadGrammar } from "../tree-sitter/grammars.ts";
import { csharpImports } from "./imports.ts";
import { CSHARP_LIBRARY } from "./library.ts";
import { lowerCsharp } from "./lowering/index.ts";
import { sdkMajorFor } from "./project.ts";
import { CSHARP_SDK, generationOf } from "./sdk.ts";

function readCard(card: FoundCard, { module, program, wire }: ReadingContext): CodeCard {
  const { record, type, isOfSdk } = card;
  // A `new()` is of some class, even where its target does not show which.
  const isInstance = record.node.kind === "record" && record.node.type !== undefined;
  if (!isOfSdk) return readUntypedCard(isInstance ? { ...card, type: type ?? { name: "" } } : card, wire);
  const isProjectCurrent = () => (sdkMajorFor(module.file.path ?? "", program.graph.files) ?? 0) > 0;
  return readTypedCard(record, generationOf(record, type?.path ?? "", isProjectCurrent), wire);
}

export const loadCsharp = lazily(async (): Promise<Language> => {
  const parser = await loadGrammar("c-sharp");
  return {
    nameOf: () => "C#",
    lower: (file) => lowerCsharp(parser, file),
    imports: csharpImports,
    library: CSHARP_LIBRARY,
    sdk: CSHARP_SDK,
    spelling: {
      true: "true",
      false: "false",
      null: "null",
      keyForm: "bare",
      assignment: " = ",
      stringList: ["new List<string> { ", " }"],
    },
    readCards: (cards, context) => cards.map((card) => readCard(card, context)),
  };
});
