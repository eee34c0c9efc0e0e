// Migrates the cards of a file from the types of @a2a-js/sdk 0.x to those of 1.x: all of them wholly, or none.
import type { Observation } from "../../../contract/front-end.ts";
import { spliceCode } from "../../../edit/edits.ts";
import type { FoundCard } from "../../analysis/cards/find-cards.ts";
import type { Evaluated, EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import { partsOf } from "../../analysis/values/parts.ts";
import type { ReadingContext } from "../../code/language.ts";
import { CodeText } from "../../code/printer/code-text.ts";
import type { CodeStyle } from "../../code/printer/literals.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { withoutCasts } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import { ImportEdits } from "../sdk/import-edits.ts";
import { conversionOf, hasSchemes, otherSendingOf, servingsOf } from "../sdk/serving.ts";
import { migrateEndpoints } from "./endpoints.ts";
import { ScriptMigration } from "./migration.ts";
import { isSupplied, knownItems, knownRecord, type Property } from "./parts.ts";
import { Rewrite } from "./rewrite.ts";
import { migrateRequirements, migrateSchemes } from "./security.ts";

function moveExtendedCardFlag(
  card: EvaluatedRecord,
  capabilities: Property | undefined,
  migration: ScriptMigration,
): void {
  const { rewrite } = migration;
  const flag = migration.take(card, "supportsAuthenticatedExtendedCard");
  if (flag) rewrite.remove(flag.node);
  if (!flag?.value) return;
  const { value } = capabilities ?? {};
  if (!capabilities || !value || (value.kind === "record" && migration.property(value, "extendedAgentCard"))) {
    throw new Obstacle("scriptOddPart", "capabilities");
  }
  const owner = migration.editable(capabilities.node.parent, capabilities.key);
  const inherited = owner === card.node && flag.value.kind === "scalar" ? String(flag.value.value) : undefined;
  const code = owner === flag.node.parent ? rewrite.codeOf(flag.node.value) : inherited;
  if (code === undefined) throw new Obstacle("scriptSplitPart", flag.key);

  const entry = rewrite.withSuppressions(flag.node, `extendedAgentCard: ${code}`);
  const written = withoutCasts(capabilities.node.value);
  if (written.kind === "record") rewrite.add(written, entry);
  else rewrite.change(capabilities.node, { around: (inner) => rewrite.braces(`...${inner}`, entry(undefined)) });
}

/** The records of a list. With `skipsSupplied`, what unseen code supplies is left out, and else it is an obstacle. */
function recordsIn(list: Property | undefined, skipsSupplied: boolean): EvaluatedRecord[] {
  const isSkipped = (value: Evaluated | undefined) => value === undefined || (skipsSupplied && isSupplied(value));
  if (!list || isSkipped(list.value)) return [];
  return knownItems(list.value, list.key).flatMap((item) => (isSkipped(item) ? [] : knownRecord(item, list.key)));
}

function migrateCapabilities(card: EvaluatedRecord, migration: ScriptMigration): void {
  const written = migration.property(card, "capabilities");
  if (written && !isSupplied(written.value)) {
    const capabilities = knownRecord(written.value, written.key);
    const history = migration.take(capabilities, "stateTransitionHistory");
    if (history) migration.rewrite.remove(history.node);
    migration.complete(capabilities, "capabilities", written.key);
    for (const extension of recordsIn(migration.property(capabilities, "extensions"), true)) {
      migration.complete(extension, "extension", "extensions");
    }
  }
  moveExtendedCardFlag(card, written, migration);
}

function migrateCard(card: EvaluatedRecord, isDual: boolean, migration: ScriptMigration): void {
  if (card.isOpen) throw new Obstacle("scriptOpenCard");
  migrateEndpoints(card, isDual, migration);
  migrateCapabilities(card, migration);
  migrateSchemes(card, migration);
  // A skill that cannot be seen may require a scheme, under the key that 1.x ignores.
  for (const skill of recordsIn(migration.property(card, "skills"), !hasSchemes(card))) {
    migration.complete(skill, "skill", "skills", migrateRequirements(skill, migration));
  }
  migration.complete(card, "card", "url", migrateRequirements(card, migration));
}

/** Whether a card that keeps its form is made of a list or an object that is edited. */
const usesAny = ({ record }: FoundCard, edited: ReadonlySet<Node | undefined>): boolean =>
  partsOf(record)
    .flatMap((part) => (part.kind === "record" ? part.entries : part.kind === "list" ? part.items : []))
    .some(({ node }) => edited.has(node?.parent));

/** The cards of one file. */
export interface CardsOfFile {
  old: readonly EvaluatedRecord[];
  others: readonly FoundCard[];
}

/** What the finding of an old card says and offers. */
export type MigrationPlan = (card: EvaluatedRecord) => Omit<Observation, "place">;

/** `isDual` keeps the interfaces of v0.3. */
export function planMigration(
  { old, others }: CardsOfFile,
  isDual: boolean,
  style: CodeStyle,
  context: ReadingContext,
): MigrationPlan {
  const { module, program } = context;
  const code = new CodeText(module.file);
  const imports = new ImportEdits(context, code, style.quote);
  imports.renameOldTypes();
  const conversions = old
    .filter(hasSchemes)
    .flatMap(({ node }) => servingsOf(node, program))
    .map((serving) => ({ serving, edits: conversionOf(serving, imports, context) }));
  const rewrite = new Rewrite(code, style, imports.toEdits());
  for (const { range, text } of conversions.flatMap(({ edits = [] }) => edits)) rewrite.edit(range, text);

  const migration = new ScriptMigration(rewrite, old, module.file, program);
  let current: EvaluatedRecord | undefined;
  try {
    for (current of old) migrateCard(current, isDual, migration);
    current = undefined;
    migration.checkOverrides();
  } catch (error) {
    if (!(error instanceof Obstacle)) throw error;
    return (card) => ({ kind: card === (current ?? card) ? error.kind : "scriptOtherCard", data: { key: error.key } });
  }
  const fix = rewrite.toEdits().map(spliceCode);
  const dependent =
    migration.dependent ??
    others.find((other) => usesAny(other, migration.edited))?.site ??
    conversions.find(({ edits }) => !edits)?.serving.node ??
    old
      .filter(hasSchemes)
      .map((card) => otherSendingOf(card, program))
      .find(Boolean);
  return () => ({ kind: "scriptTooOld", fix, dependent });
}
