import type { Problem } from "../../contract/rule.ts";
import type { Plan } from "../../migrate/plan.ts";
import { describeSdk, type ProjectSdk } from "../../sdk/project-sdk.ts";

/** The part of a problem that comes from a migration plan: its repairs, and a `remedy` for the message. */
export function fromPlan(
  { fix, suggestions, obstacle }: Plan,
  remedy: string,
  data: Problem["data"] = {},
): Pick<Problem, "fix" | "suggestions" | "data"> {
  return {
    fix,
    suggestions,
    data: { ...data, remedy: obstacle === undefined ? remedy : `There is no automatic fix, because ${obstacle}` },
  };
}

/** The remedy for a v0.3 field that the project's SDK needs. */
export const addBeside = (newForm: string, oldSdk: ProjectSdk): string =>
  `The project's ${describeSdk(oldSdk)} needs it, so keep it and add "${newForm}" beside it, which makes the card dual`;
