import type { SourceProblem } from "../../../contract/front-end.ts";
import type { TextEdit } from "../../../edit/edits.ts";
import { contains, type Range } from "../../../json/range.ts";
import { describeSdk, type ProjectSdk } from "../../../sdk/project-sdk.ts";
import { headOf } from "../sdk/arguments.ts";
import { CLASS_NAMES, TYPES_MODULE } from "../sdk/classes.ts";
import { MESSAGES } from "../sdk/messages.ts";
import type { Sharing } from "../sharing.ts";
import { childIn, placeOfNode } from "../syntax/nodes.ts";
import type { PythonObject } from "../values/evaluated.ts";
import type { PythonEvaluator } from "../values/evaluator.ts";
import { CardMigration } from "./card.ts";
import { MigrationDraft } from "./draft.ts";
import { editImports, findStillNeeded, SdkImports } from "./imports.ts";
import { ObjectMigration } from "./objects.ts";

const AFTER_FIX =
  "The card is migrated to a2a-sdk 1.x. The rest of the program (its request handler, app and executor) has its own migration: see docs/migrations/v1_0 in a2aproject/a2a-python.";

function draftCard(card: PythonObject, evaluator: PythonEvaluator, sharing: Sharing): MigrationDraft {
  const { names } = evaluator;
  const { linted } = names.program;
  const draft = new MigrationDraft(card, new SdkImports(linted, headOf(card)), names, sharing);
  const objects = new ObjectMigration(draft);
  new CardMigration(draft, objects).run();

  // A skill that is appended, or made in a loop, is not followed. It is then any that the file makes.
  for (const kind of objects.unseen) {
    for (const call of linted.nodesOf("call")) {
      const isOfKind = names.pathOf(childIn(call, "function")) === `${TYPES_MODULE}.${CLASS_NAMES[kind]}`;
      const made = isOfKind && !draft.visited.has(call) ? evaluator.evaluate(call) : undefined;
      if (made?.kind === "object") objects.object(made, kind);
    }
  }
  if (evaluator.isExhausted) draft.block("the file is too large to follow");
  return draft;
}

/** A card that stays as it is needs its parts as they are. */
function blockEntangled(drafts: MigrationDraft[]): void {
  const blocked = new Set(drafts.filter(({ obstacle }) => obstacle !== undefined));
  for (const { visited } of blocked) {
    for (const draft of drafts.filter(({ changed }) => [...changed].some((node) => visited.has(node)))) {
      draft.block("it shares a part with a card that cannot be migrated");
      blocked.add(draft);
    }
  }
}

/** A part that several cards share is edited once. Insertions at one offset keep their order. */
function joinEdits(edits: TextEdit[]): TextEdit[] | undefined {
  const distinct = [...new Map(edits.map((edit) => [JSON.stringify(edit), edit])).values()];
  const sorted = distinct.sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
  return sorted.some(({ range }, index) => range[0] < (sorted[index - 1]?.range[1] ?? 0)) ? undefined : sorted;
}

/** The problem of each card of 0.x under SDK 1.x. The cards of a file share parts and imports, so they share one fix. */
export function planPythonMigration(
  cards: PythonObject[],
  sdk: ProjectSdk,
  evaluator: PythonEvaluator,
  sharing: Sharing,
): Map<PythonObject, SourceProblem> {
  const drafts = cards.map((card) => draftCard(card, evaluator, sharing));
  blockEntangled(drafts);
  const ready = drafts.filter(({ obstacle }) => obstacle === undefined);
  const dropped = ready.flatMap((draft) => draft.dropped);
  const isDropped = (use: Range) => dropped.some((range) => contains(range, use));
  const { linted } = evaluator.names.program;
  const needed = findStillNeeded(linted, isDropped);
  if (needed !== undefined) for (const draft of ready) draft.block(`other code uses ${needed}, which 1.x lacks`);
  const imports = editImports(
    linted,
    ready.map((draft) => draft.imports),
    isDropped,
  );
  const fix = joinEdits([...ready.flatMap(({ edits }) => edits), ...imports]);

  return new Map<PythonObject, SourceProblem>(
    drafts.map(({ card, obstacle = fix ? undefined : "the cards of this file need different forms of one part" }) => {
      const problem = { rule: "sdk-usage", place: placeOfNode(headOf(card)), data: { sdk: describeSdk(sdk) } };
      return obstacle === undefined
        ? [card, { ...problem, message: MESSAGES.writtenFor0, fix, afterFix: AFTER_FIX }]
        : [card, { ...problem, message: MESSAGES.notMigrated, data: { ...problem.data, obstacle } }];
    }),
  );
}
