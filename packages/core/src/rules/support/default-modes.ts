import { put, type Edit } from "../../edit/edits.ts";
import type { Card } from "../../model/card.ts";
import { isValidMode } from "../../text/media-type.ts";

const SKILL_FIELDS = new Map<string, "inputModes" | "outputModes">([
  ["defaultInputModes", "inputModes"],
  ["defaultOutputModes", "outputModes"],
]);

export const DEFAULT_MODES_ASSUMPTIONS = ["/skills/*/inputModes/**", "/skills/*/outputModes/**"];

/** Sets a list of default modes to the modes that every skill lists. No skill then inherits it, so none changes. */
export function fillDefaultModes({ root, skills }: Card, name: string): Edit[] | undefined {
  const skillField = SKILL_FIELDS.get(name);
  const skillList = root.field("skills");
  if (!skillField || !skillList?.isList() || skillList.value.length !== skills.length) return undefined;

  const lists = skills.map(({ entity }) => entity.field(skillField));
  const [first] = lists;
  const modes = first?.elements ?? [];
  if (!first || modes.length === 0 || !modes.every((mode) => mode.isString() && isValidMode(mode.value)))
    return undefined;
  const sorted = lists.map((list) => JSON.stringify(list?.elements.map(({ value }) => value).sort()));
  if (new Set(sorted).size > 1) return undefined;

  const { members } = root.node;
  const beforeSkills = members[members.findIndex(({ key }) => key === skillList.key) - 1];
  return [put(root, name, first, beforeSkills)];
}
