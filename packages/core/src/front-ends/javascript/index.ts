import type { TextFile } from "../../contract/front-end.ts";
import { findProjectSdk, type ProjectSdk } from "../../sdk/project-sdk.ts";
import { hasCardKeys } from "../card-shape.ts";
import type { CodeCard, CodeContext, CodeReading, Language } from "../code/language.ts";
import { asOwnType, writtenLayout } from "../code/own-type.ts";
import { findCards, type FoundCard } from "./cards/find-cards.ts";
import { planMigrations, type Migration } from "./migration/plan.ts";
import { Module } from "./names/module.ts";
import { isTypeScript, parseFile } from "./syntax/parse.ts";
import { isWrittenForSdk0, sdkCard } from "./sdk-card.ts";
import { fromJsonArgument, fromSdk1 } from "./cards/sdk-shapes.ts";

function toCodeCard(card: FoundCard, sdk: ProjectSdk | undefined, migration: Migration | undefined): CodeCard {
  switch (card.form) {
    case "sdk":
      return sdkCard(card, sdk, migration);
    case "fromJSON":
      return { root: fromJsonArgument(card.root), layout: "1.0" };
    case "own": {
      // The type may be that of a fork of the SDK.
      const root = asOwnType(writtenLayout(card.root) === "0.3" ? card.root : fromSdk1(card.root));
      return { root, layout: writtenLayout(root) ?? "0.3" };
    }
    case "plain":
      return { root: card.root };
  }
}

/** Without a tree, the words that stand before a colon are taken for keys. */
function seemsToHoldCard(text: string): boolean {
  return hasCardKeys([...text.matchAll(/\b(\w+)["']?[ \t]*[:,]/g)].map(([, key = ""]) => key));
}

function readCards(file: TextFile, extension: string, context: CodeContext, language: Language): CodeReading {
  const parsed = parseFile(file, extension);
  if ("syntaxError" in parsed) return seemsToHoldCard(file.text) ? parsed : { cards: [] };
  const cards = findCards(new Module(file, parsed.root), context.imports);
  const sdk = cards.some(({ form }) => form === "sdk") ? findProjectSdk(context.repository, "javascript") : undefined;
  const old = sdk?.generation === "1.x" ? cards.filter(isWrittenForSdk0) : [];
  const migrations = planMigrations(
    old,
    cards.filter((card) => !isWrittenForSdk0(card)),
    language,
  );
  return { cards: cards.map((card) => ({ ...toCodeCard(card, sdk, migrations.get(card)), name: card.name })) };
}

/** The reader for files with an extension such as `.ts` or `.mjs`. */
export function loadJavaScript(extension: string): Promise<Language> {
  const language: Language = {
    name: isTypeScript(extension) ? "TypeScript" : "JavaScript",
    read: (file, context) => readCards(file, extension, context, language),
    literals: { true: "true", false: "false", null: "null" },
  };
  return Promise.resolve(language);
}
