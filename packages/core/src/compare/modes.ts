import type { Skill } from "../model/card.ts";
import { quotedList } from "../text/words.ts";
import { groupBy } from "../util/group-by.ts";
import { knows, siteOf, type ComparisonContext, type Difference, type ChangeSite, type Side } from "./context.ts";
import { ModeList, type Mode } from "./mode-list.ts";
import { describeSkills } from "./skill-names.ts";

const DIRECTIONS = [
  {
    own: "inputModes",
    inherited: "defaultInputModes",
    removed: {
      id: "input-mode-removed",
      message: "{{subject}} can no longer take {{modes}}. Callers that send such content will be refused.",
    },
    added: { id: "input-mode-added", message: "{{subject}} can now take {{modes}}." },
  },
  {
    own: "outputModes",
    inherited: "defaultOutputModes",
    removed: {
      id: "output-mode-removed",
      message: "{{subject}} can no longer produce {{modes}}. Callers that need such content will not get it.",
    },
    added: { id: "output-mode-added", message: "{{subject}} can now produce {{modes}}." },
  },
] as const;

const NO_MEDIA_TYPE = {
  id: "effect-unknown",
  message:
    "{{subject}} lost {{modes}}, which is not a media type. Check by hand that the new modes cover what it meant.",
} as const;

type Direction = (typeof DIRECTIONS)[number];

const STEPS_PER_MODE = 5;

function compareLists(
  { budget, report }: ComparisonContext,
  direction: Direction,
  subject: string,
  [old, current]: [ModeList, ModeList],
  site: ChangeSite & Pick<Difference, "isInDoubt">,
): void {
  budget.spend((old.size + current.size) * STEPS_PER_MODE);
  const reportAny = (kind: Pick<Difference, "id" | "message">, modes: Mode[] = []) => {
    if (modes.length === 0) return;
    const data = { subject, modes: quotedList(modes.map(({ written }) => written)) };
    report({ ...kind, data, ...site });
  };
  const gained = current.notIn(old);
  // A word that is no media type may have given way to one that means the same.
  const mayBeReplaced = (mode: Mode) => !mode.isMediaType && (gained.length > 0 || current.coversLikelyMeaningOf(mode));
  const lost = groupBy(old.notIn(current), mayBeReplaced);
  reportAny(direction.removed, lost.get(false));
  reportAny(NO_MEDIA_TYPE, lost.get(true));
  reportAny(direction.added, gained);
}

function compareDirection(context: ComparisonContext, direction: Direction, pairs: [Skill, Skill][]): void {
  const { before, after } = context;
  const oldDefaults = new ModeList(before.root.field(direction.inherited));
  const defaults = new ModeList(after.root.field(direction.inherited));
  const effectiveModes = ({ entity }: Skill, inherited: ModeList) => {
    const own = new ModeList(entity.field(direction.own));
    return own.size > 0 ? own : inherited;
  };

  const knowsDefaults = (side: Side) => knows(side, [`/${direction.inherited}/**`]);
  const knowsOwn = (side: Side, { entity }: Skill) => knows(side, [`./${direction.own}/**`], entity.node);

  const heirs: Skill[] = [];
  let hasCertainHeir = false;
  for (const [oldSkill, skill] of pairs) {
    const [old, current] = [effectiveModes(oldSkill, oldDefaults), effectiveModes(skill, defaults)];
    const site = siteOf(oldSkill.entity.field(direction.own), skill.entity.field(direction.own), skill.entity.node);
    const areOwnKnown = knowsOwn(before, oldSkill) && knowsOwn(after, skill);
    if (old === oldDefaults && current === defaults) {
      heirs.push(skill);
      hasCertainHeir ||= areOwnKnown;
      continue;
    }
    const inheritsUnknown =
      (old === oldDefaults && !knowsDefaults(before)) || (current === defaults && !knowsDefaults(after));
    const isInDoubt = !areOwnKnown || inheritsUnknown;
    compareLists(context, direction, describeSkills([skill]), [old, current], { ...site, isInDoubt });
  }

  // One edit to the defaults is one change, however many skills inherit it.
  const site = siteOf(oldDefaults.field, defaults.field, after.root.node);
  const mayHaveOtherHeirs = ![before, after].every((side) => knows(side, [`/skills/*/${direction.own}`]));
  if (heirs.length > 0 || before.skills.length === 0 || mayHaveOtherHeirs) {
    const isInDoubt = !knowsDefaults(before) || !knowsDefaults(after) || (mayHaveOtherHeirs && !hasCertainHeir);
    const subject = heirs.length > 0 ? describeSkills(heirs) : "The agent";
    compareLists(context, direction, subject, [oldDefaults, defaults], { ...site, isInDoubt });
  } else if (oldDefaults.notIn(defaults).length + defaults.notIn(oldDefaults).length > 0) {
    const message = `"{{name}}" changed, which affects no existing skill.`;
    context.report({ id: "details-changed", message, data: { name: direction.inherited }, ...site });
  }
}

/** Compares the modes that each surviving skill has in effect: its own, or else the card's defaults. */
export function compareModes(context: ComparisonContext, pairs: [Skill, Skill][]): void {
  for (const direction of DIRECTIONS) compareDirection(context, direction, pairs);
}
