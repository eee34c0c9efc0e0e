import type { FoundCard } from "../analysis/cards/find-cards.ts";
import { findProjectSdk } from "../../sdk/project-sdk.ts";
import type { ReadingContext, CodeCard, Language } from "../code/language.ts";
import { asOwnType, readUntypedCard, writtenLayout } from "../code/own-type.ts";
import { scriptImports } from "./imports.ts";
import { SCRIPT_LIBRARY, SCRIPT_SDK } from "./library.ts";
import { lowerScript } from "./lowering/index.ts";
import { isTypeScript } from "./lowering/parse.ts";
import { readSdkCard } from "./sdk/card.ts";
import { fromJsonArgument, fromSdk1, hasCaseForm } from "./sdk/shapes.ts";

function readCard(card: FoundCard, { wire, repository }: ReadingContext): CodeCard {
  const { record, type, isOfSdk } = card;
  const root = wire.dict(record);
  if (isOfSdk && record.type) return { root: fromJsonArgument(root), layout: "1.0" };
  if (isOfSdk || (!type && (record.uses.handedTo("serves").length > 0 || hasCaseForm(root)))) {
    return readSdkCard(root, isOfSdk, findProjectSdk(repository, "javascript"));
  }
  if (!type || record.type || writtenLayout(root) === "0.3") return readUntypedCard(card, wire);
  // The type may be that of a fork of the SDK.
  const own = asOwnType(fromSdk1(root));
  return { root: own, layout: writtenLayout(own) ?? "0.3" };
}

export const javaScript: Language = {
  nameOf: (extension) => (isTypeScript(`.${extension}`) ? "TypeScript" : "JavaScript"),
  lower: lowerScript,
  imports: scriptImports,
  library: SCRIPT_LIBRARY,
  sdk: SCRIPT_SDK,
  spelling: { true: "true", false: "false", null: "null", keyForm: "bare", hasPrototypes: true },
  readCards: (cards, context) => cards.map((card) => readCard(card, context)),
};
