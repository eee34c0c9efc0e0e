import { addElement, suggest } from "../../../edit/edits.ts";
import { isEmpty } from "../../../json/value.ts";
import { draftFrom, toInterface } from "../../../migrate/endpoint-drafts.ts";
import { migrationOf } from "../../../migrate/migration.ts";
import { planRestoration } from "../../../migrate/restoration.ts";
import { EndpointIndex, type Endpoint } from "../../../model/endpoint-index.ts";
import type { AgentInterface } from "../../../model/interfaces.ts";
import { fromPlan } from "../report-plan.ts";
import type { DualContext } from "./context.ts";

const subject = "The endpoints are";

const endpointOf = ({ url, binding, version }: AgentInterface): Endpoint => ({ url: url?.value, binding, version });

function checkOldHalf({ card, report }: DualContext): void {
  if (card.root.field("url")) return;
  const problem = fromPlan(planRestoration(card), `Name a 0.x interface in a top-level "url"`, { subject });
  report({ messageId: "noOldHalf", at: card.root.field("supportedInterfaces"), mark: "key", ...problem });
}

function checkNewHalf(context: DualContext): void {
  const [first] = context.card.oldInterfaces;
  if (!first) return;
  const problem = fromPlan(migrationOf(context).endpoints, `Add "supportedInterfaces"`, { subject });
  context.report({ messageId: "noNewHalf", at: first.node, mark: "key", ...problem });
}

export function checkEndpoints(context: DualContext): void {
  const { card, report } = context;
  const list = card.root.field("supportedInterfaces");
  if (!list || isEmpty(list.value)) {
    checkNewHalf(context);
    return;
  }
  // `valid-types` owns a list that holds no interface.
  if (card.interfaces.length === 0) return;
  checkOldHalf(context);

  // An interface that lacks its binding or version is a finding of `required-fields`.
  const index = new EndpointIndex(card.interfaces.map(endpointOf));
  const faulty = new Set(card.urls.filter(({ fault }) => fault !== undefined).map(({ node }) => node));
  for (const old of card.oldInterfaces) {
    if (!old.url || faulty.has(old.url) || index.mayBeRepeatedBy(endpointOf(old))) continue;
    const append = addElement(list, toInterface(draftFrom(old, old.version)));
    const suggestions = [suggest(`Append it to "supportedInterfaces".`, append)];
    report({ messageId: "unlisted", data: { url: old.url.value }, at: old.url, suggestions });
  }
}
