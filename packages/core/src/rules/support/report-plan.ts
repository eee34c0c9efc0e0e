import type { Problem } from "../../contract/rule.ts";
import type { Plan } from "../../migrate/plan.ts";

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

/** The remedy for a v0.3 field that stays. */
export const addBeside = (newForm: string): string => `Add "${newForm}" beside it, and keep it for v0.3 clients`;
