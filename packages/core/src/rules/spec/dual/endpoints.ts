import { addElement, put, suggest } from "../../../edit/edits.ts";
import { isEmpty } from "../../../json/value.ts";
import { draftFrom, toInterface } from "../../../migrate/endpoint-drafts.ts";
import { planEndpointCopy } from "../../../migrate/endpoints.ts";
import { isBeforeV1, type AgentInterface } from "../../../model/interfaces.ts";
import { groupBy } from "../../../util/group-by.ts";
import { fromPlan } from "../../support/report-plan.ts";
import type { Context } from "./context.ts";

const subject = "The endpoints are";

/** What either side leaves out is another rule's finding, or no contradiction. */
const isCompatible = (a: string | undefined, b: string | undefined) => a === undefined || b === undefined || a === b;

const agree = (a: AgentInterface, b: AgentInterface) =>
  isCompatible(a.binding, b.binding) && isCompatible(a.version, b.version);

function checkOldHalf({ card: { root, interfaces }, report }: Context): void {
  if (root.field("url")) return;
  const { url, binding, version } = interfaces.find(isBeforeV1) ?? {};
  const edits = url &&
    binding &&
    version && [put(root, "url", url), put(root, "preferredTransport", binding), put(root, "protocolVersion", version)];
  report({
    messageId: "noOldHalf",
    data: { subject, remedy: `Name a 0.x interface in a top-level "url"` },
    at: root.field("supportedInterfaces"),
    mark: "key",
    suggestions: edits ? [{ description: "Name the first 0.x interface at the top level.", edits }] : [],
  });
}

function checkNewHalf({ card, settings, report }: Context): void {
  const [first] = card.oldInterfaces;
  if (!first) return;
  const problem = fromPlan(planEndpointCopy(card, settings.migrateTo), `Add "supportedInterfaces"`, { subject });
  report({ messageId: "noNewHalf", at: first.node, mark: "key", ...problem });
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
