import { addElement, suggest } from "../../../edit/edits.ts";
import { isEmpty } from "../../../json/value.ts";
import { draftFrom, toInterface } from "../../../migrate/endpoint-drafts.ts";
import { migrationOf } from "../../../migrate/migration.ts";
import { planRestoration } from "../../../migrate/restoration.ts";
import type { AgentInterface } from "../../../model/interfaces.ts";
import { groupBy } from "../../../util/group-by.ts";
import { fromPlan } from "../../support/report-plan.ts";
import type { Context } from "./context.ts";

const subject = "The endpoints are";

/** What either side leaves out is another rule's finding, or no contradiction. */
const isCompatible = (a: string | undefined, b: string | undefined) => a === undefined || b === undefined || a === b;

const agree = (a: AgentInterface, b: AgentInterface) =>
  isCompatible(a.binding, b.binding) && isCompatible(a.version, b.version);

function checkOldHalf({ card, report }: Context): void {
  if (card.root.field("url")) return;
  const problem = fromPlan(planRestoration(card), `Name a 0.x interface in a top-level "url"`, { subject });
  report({ messageId: "noOldHalf", at: card.root.field("supportedInterfaces"), mark: "key", ...problem });
}

function checkNewHalf(context: Context): void {
  const [first] = context.card.oldInterfaces;
  if (!first) return;
  const problem = fromPlan(migrationOf(context).endpoints, `Add "supportedInterfaces"`, { subject });
  context.report({ messageId: "noNewHalf", at: first.node, mark: "key", ...problem });
}

export function checkEndpoints(context: Context): void {
  const { card, report } = context;
  const list = card.root.field("supportedInterfaces");
  if (!list || isEmpty(list.value)) {
    checkNewHalf(context);
    return;
  }
  // `valid-types` owns a list that holds no interface.
  if (card.interfaces.length === 0) return;
  checkOldHalf(context);

  const byUrl = groupBy(card.interfaces, ({ url }) => url?.value);
  const faulty = new Set(card.urls.filter(({ fault }) => fault !== undefined).map(({ node }) => node));
  for (const old of card.oldInterfaces) {
    if (!old.url || faulty.has(old.url) || byUrl.get(old.url.value)?.some((listed) => agree(listed, old))) continue;
    const append = addElement(list, toInterface(draftFrom(old, old.version)));
    const suggestions = [suggest(`Append it to "supportedInterfaces".`, append)];
    report({ messageId: "unlisted", data: { url: old.url.value }, at: old.url, suggestions });
  }
}
