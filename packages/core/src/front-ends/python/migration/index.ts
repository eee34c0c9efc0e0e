import type { Observation } from "../../../contract/front-end.ts";
import { spliceCode } from "../../../edit/edits.ts";
import { haveOverlap } from "../../../edit/text-edits.ts";
import { contains } from "../../../json/range.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { ReadingContext } from "../../code/language.ts";
import { CodeText } from "../../code/printer/code-text.ts";
import { styleOf } from "../../code/printer/style.ts";
import { Obstacle } from "../../code/obstacle.ts";
import { nameOf } from "../sdk/classes.ts";
import { partsOf } from "../../analysis/values/parts.ts";
import { SPELLING } from "../spelling.ts";
import { CardMigration } from "./card.ts";
import { findBrokenUse } from "./dependents.ts";
import { MigrationDraft, type FileToMigrate } from "./draft.ts";
import { classNamer, editImports, usesOfRemovedNames, type NewImport } from "./imports.ts";
import { ObjectMigration } from "./objects.ts";
import type { Node } from "../../tree/nodes.ts";

type MigrationOutcome = Pick<Observation, "kind" | "data" | "fix" | "dependent">;

/** The cards of the file that hold what an expression makes. */
type HoldersOf = (part: Node) => EvaluatedRecord[];

function draftCard(file: FileToMigrate, card: EvaluatedRecord, isDual: boolean) {
  const imports: NewImport[] = [];
  const draft = new MigrationDraft(file, card, classNamer(file, card, imports));
  const objects = new ObjectMigration(draft);
  try {
    new CardMigration(draft, objects, isDual).run();
  } catch (error) {
    if (error instanceof Obstacle) return error;
    throw error;
  }
  draft.dependent ??= findBrokenUse(card, objects.instances, file.program);
  return { draft, imports };
}

/** The cards of a file share parts and imports, so those that can be migrated share one fix. */
function plan(
  file: FileToMigrate,
  cards: EvaluatedRecord[],
  isDual: boolean,
  holdersOf: HoldersOf,
): MigrationOutcome[] {
  const results = cards.map((card) => draftCard(file, card, isDual));
  const ready = results.flatMap((result) => (result instanceof Obstacle ? [] : result));
  const drafts = ready.map(({ draft }) => draft);
  const dropped = drafts.flatMap((draft) => draft.dropped);
  const stillUsed = usesOfRemovedNames(file).filter((use) => !dropped.some((range) => contains(range, use.range)));
  const imports = editImports(
    file,
    ready.flatMap((each) => each.imports),
    stillUsed,
  );
  const edits = [
    ...new Map(
      [...drafts.flatMap((draft) => draft.edits), ...imports].map((edit) => [JSON.stringify(edit), edit]),
    ).values(),
  ];

  // A card that stays as it is needs its parts as they are.
  const sharers = drafts.flatMap(({ changed }) => [...changed].flatMap(holdersOf));
  const dependent =
    drafts.find((draft) => draft.dependent)?.dependent ??
    sharers.find((card) => !drafts.some((draft) => draft.card === card))?.node ??
    stillUsed[0];
  const migrated: MigrationOutcome = haveOverlap(edits)
    ? { kind: "migrationConflict" }
    : { kind: "pythonTooOld", fix: edits.map(spliceCode), dependent };
  return results.map((result) =>
    result instanceof Obstacle ? { kind: result.kind, data: { key: result.key, path: result.path } } : migrated,
  );
}

/** What to observe of each card of 0.x that is `outdated` under SDK 1.x. `all` are the file's cards. */
export function planMigration(
  outdated: EvaluatedRecord[],
  all: EvaluatedRecord[],
  sdk: string,
  context: ReadingContext,
): Map<EvaluatedRecord, Observation> {
  const [first] = outdated;
  if (!first) return new Map();
  const code = new CodeText(context.module.file);
  const { quote, indentUnit } = styleOf(context.wire.keywords(first), code, SPELLING);
  const file = { ...context, code, quote, indentUnit };
  const holders = groupBy(
    all.flatMap((card) => partsOf(card).map(({ node }) => ({ card, node }))),
    ({ node }) => node,
  );
  const holdersOf = (part: Node) => holders.get(part)?.map(({ card }) => card) ?? [];

  const [plain, dual] = [false, true].map((isDual) => plan(file, outdated, isDual, holdersOf));
  return new Map(
    outdated.flatMap((card, index) => {
      const [observation, forDual] = [plain?.[index], dual?.[index]].map(
        (outcome) => outcome && { ...outcome, place: nameOf(card), data: { ...outcome.data, sdk } },
      );
      return observation ? [[card, { ...observation, forDual }]] : [];
    }),
  );
}
