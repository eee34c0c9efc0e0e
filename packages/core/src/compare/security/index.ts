import type { Skill } from "../../model/card.ts";
import { siteOf, type ComparisonContext, type Difference, type Side } from "../context.ts";
import { fingerprintAsSet } from "../values.ts";
import { compareRequirements } from "./requirements.ts";
import { compareSchemes } from "./schemes.ts";

function hasBothLayouts({ securities, schemes }: Side): boolean {
  return (
    securities.some(({ current, old }) => current && old) || schemes.some(({ flat, wrapped }) => flat && wrapped[0])
  );
}

/** No current client reads v0.1's `authentication`, but a new value suggests that the server wants other credentials. */
function compareObsoleteAuthentication({ before, after, report }: ComparisonContext): void {
  const [old, current] = [before.root.field("authentication"), after.root.field("authentication")];
  if (fingerprintAsSet(old) === fingerprintAsSet(current)) return;
  const site = siteOf(old, current, after.root.node);
  if (current) {
    const message = `The v0.1 field "authentication" changed. Check by hand who can still call.`;
    report({ id: "effect-unknown", message, ...site });
  } else report({ id: "details-changed", message: `The v0.1 field "authentication" was removed.`, ...site });
}

export function compareSecurity(context: ComparisonContext, skills: [Skill, Skill][]): void {
  // The halves of a dual card usually change together, which is one change. But the v0.3 half may change alone.
  const reported = new Set<string>();
  const keyOf = ({ id, data }: Difference) => `${id} ${data?.subject ?? ""}`;
  const reportFirstHalf = (difference: Difference) => {
    reported.add(keyOf(difference));
    context.report(difference);
  };
  const reportSecondHalf = (difference: Difference) => {
    if (!reported.has(keyOf(difference))) context.report(difference);
  };

  const redefined = compareRequirements({ ...context, report: reportFirstHalf }, skills, "1.0");
  if (hasBothLayouts(context.after)) compareRequirements({ ...context, report: reportSecondHalf }, skills, "0.3");
  compareSchemes(context, redefined);
  compareObsoleteAuthentication(context);
}
