import type { Located } from "../json/located.ts";
import type { Card } from "../model/card.ts";
import { UserError } from "../user-error.ts";
import { summariseRequirements, type RequirementSummary } from "./authentication.ts";

export interface SkillSummary {
  id: string | undefined;
  name: string | undefined;
  /** The skill's own, or else the card's defaults. */
  inputModes: string[];
  outputModes: string[];
  /** What the skill asks for on top of the card. */
  alternatives: RequirementSummary[];
}

/** Each skill repeats the defaults, so a small card could otherwise ask for gigabytes of output. */
const MAX_INHERITED_CHARACTERS = 4_000_000;

const valuesOf = (texts: Located<string>[]): string[] => texts.map(({ value }) => value);
const ownOr = (own: Located<string>[], defaults: string[]): string[] => (own.length > 0 ? valuesOf(own) : defaults);

export function summariseSkills({ root, skills }: Card): SkillSummary[] {
  const inputs = valuesOf(root.texts("defaultInputModes"));
  const outputs = valuesOf(root.texts("defaultOutputModes"));
  if (skills.length * JSON.stringify([inputs, outputs]).length > MAX_INHERITED_CHARACTERS) {
    throw new UserError("The card has too many skills and default modes to list the modes of each skill.");
  }
  return skills.map(({ entity, id, security }) => ({
    id: id?.value,
    name: entity.text("name")?.value,
    inputModes: ownOr(entity.texts("inputModes"), inputs),
    outputModes: ownOr(entity.texts("outputModes"), outputs),
    alternatives: summariseRequirements(security),
  }));
}
