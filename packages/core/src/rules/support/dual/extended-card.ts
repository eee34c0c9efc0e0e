import { setExtendedCard } from "../../../migrate/extended-card.ts";
import { planRestoration } from "../../../migrate/restoration.ts";
import { fromPlan } from "../report-plan.ts";
import type { DualContext } from "./context.ts";

const OLD_FLAG = "supportsAuthenticatedExtendedCard";
const NEW_FLAG = "capabilities.extendedAgentCard";
const subject = "The extended card is offered";

export function checkExtendedCard({ card, report }: DualContext): void {
  const old = card.root.flag(OLD_FLAG);
  const current = card.capabilities?.flag("extendedAgentCard");
  if (old && current && old.value !== current.value) {
    report({ messageId: "disagree", data: { key: old.name, counterpart: NEW_FLAG }, at: old });
  } else if (old?.value && !card.capabilities?.field("extendedAgentCard")) {
    const edit = setExtendedCard(card, true);
    const data = { subject, remedy: `Add "${NEW_FLAG}"` };
    report({ messageId: "noNewHalf", data, at: old, mark: "key", fix: edit && [edit] });
  } else if (current?.value && !card.root.field(OLD_FLAG)) {
    const problem = fromPlan(planRestoration(card), `Add "${OLD_FLAG}"`, { subject });
    report({ messageId: "noOldHalf", at: current, mark: "key", ...problem });
  }
}
