import type { ObservationKind } from "../../contract/observation-kinds.ts";
import type { CodeContext } from "../../contract/rule.ts";

/** A `checkCode` that reports each observation for which there is a message. */
export function reportsObservations<Kind extends ObservationKind>(messages: Record<Kind, string>) {
  const hasMessage = (kind: ObservationKind): kind is Kind => kind in messages;
  return ({ observations, report }: CodeContext<Kind>): void => {
    for (const { kind, ...problem } of observations) if (hasMessage(kind)) report({ ...problem, messageId: kind });
  };
}
