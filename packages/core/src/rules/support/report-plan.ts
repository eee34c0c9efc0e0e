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
