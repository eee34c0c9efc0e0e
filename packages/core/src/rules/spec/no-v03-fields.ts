import { defineRule, type CardContext } from "../../contract/rule.ts";
import { remove, rename, set, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { keepsOldLayout } from "../../migrate/default-target.ts";
import { declaredVersionOf, endpointFieldsOf } from "../../migrate/endpoint-fields.ts";
import { planExtendedCardMove } from "../../migrate/extended-card.ts";
import { findRedundantFields } from "../../migrate/leftovers.ts";
import { migrationOf } from "../../migrate/migration.ts";
import type { Plan } from "../../migrate/plan.ts";
import { suggestUpgrade } from "../../migrate/upgrade.ts";
import type { Entity } from "../../model/entity.ts";
import { normalBinding } from "../../spec/bindings.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { addBeside, fromPlan } from "../support/report-plan.ts";
import { migrationAssumptions } from "../support/assumptions.ts";

const NEW_FLAG = "capabilities.extendedAgentCard";
const WAY_OUT = `If you still have v0.3 clients, set the target to "dual" or "0.3".`;

const messages = {
  endpoint: `Top-level "{{key}}" is a v0.3 field, which v1.0 clients do not read. {{remedy}}. ${WAY_OUT}`,
  extendedCard: `Top-level "{{key}}" is from before v1.0, and v1.0 clients do not read it. {{remedy}}. ${WAY_OUT}`,
  stays: `Top-level "{{key}}" is a v0.3 field, which v1.0 clients do not read. {{remedy}}. If the server speaks 1.0, --fix --migrate-to 1.0 (the setting "migrateTo") makes a pure v1.0 card.`,
  transport: `"{{key}}" is the v0.3 name of "protocolBinding", and no client reads it in "supportedInterfaces". {{remedy}}.`,
};

type OldFieldsContext = CardContext<keyof typeof messages>;

function reportAll(
  { report }: OldFieldsContext,
  fields: Located[],
  messageId: keyof typeof messages,
  plan: Plan,
  remedy: string,
) {
  for (const at of fields) report({ messageId, at, mark: "key", ...fromPlan(plan, remedy, { key: at.name }) });
}

function checkEndpoints(context: OldFieldsContext): void {
  const { card } = context;
  const all = endpointFieldsOf(card);
  if (all.length === 0 || findRedundantFields(card).length > 0) return;
  const { endpoints } = migrationOf(context);
  // `protocol-version` owns a version that cannot be read.
  const unreadable = endpoints.fix || declaredVersionOf(card) ? undefined : card.root.text("protocolVersion");
  const fields = all.filter(({ key }) => key !== unreadable?.key);
  if (keepsOldLayout(context)) {
    const plan = { ...endpoints, suggestions: suggestUpgrade(context) };
    reportAll(context, fields, "stays", plan, addBeside("supportedInterfaces"));
  } else reportAll(context, fields, "endpoint", endpoints, `Move it into "supportedInterfaces"`);
}

/** v0.3 clients read their flag for as long as they find a `url`. */
function checkExtendedCard(context: OldFieldsContext): void {
  const { card } = context;
  const v03Flag = card.target === "1.0" ? card.root.field("supportsAuthenticatedExtendedCard") : undefined;
  // This one is from a draft of v1.0, so no dual card keeps it.
  const draftFlag = card.root.field("supportsExtendedAgentCard");
  const reportFlags = (flags: (Located | undefined)[], plan?: Plan) => {
    const present = flags.filter((flag) => flag !== undefined);
    if (present.length === 0) return;
    const remedy = `Move it to "${NEW_FLAG}"`;
    reportAll(context, present, "extendedCard", plan ?? planExtendedCardMove(card, present), remedy);
  };

  if (v03Flag && keepsOldLayout(context)) {
    reportAll(context, [v03Flag], "stays", migrationOf(context).endpoints, addBeside(NEW_FLAG));
    reportFlags([draftFlag]);
  } else if (v03Flag && card.root.text("url") && !migrationOf(context).endpoints.fix) {
    reportFlags([v03Flag, draftFlag], { obstacle: `it goes with the top-level "url", which has none` });
  } else reportFlags([v03Flag, draftFlag]);
}

function planTransportRename(entity: Entity, transport: Located): Plan {
  const binding = entity.member("protocolBinding");
  if (!binding) return { fix: [rename(transport, "protocolBinding")] };
  if (binding.value === null) return { fix: [remove(binding), rename(transport, "protocolBinding")] };
  if (binding.isString() && transport.isString() && normalBinding(binding.value) === normalBinding(transport.value)) {
    return { fix: [remove(transport)] };
  }
  return {
    obstacle: `"protocolBinding" has another value: keep the right one`,
    suggestions: [
      suggest(`Keep the value of "protocolBinding".`, remove(transport)),
      suggest(`Keep the value of "transport".`, set(binding, transport), remove(transport)),
    ],
  };
}

export const noV03Fields = defineRule({
  name: "no-v03-fields",
  severity: "error",
  summary: "Disallow the endpoint fields and the extended-card flag of v0.3.",
  why: `v1.0 replaces \`url\`, \`preferredTransport\`, \`additionalInterfaces\` and \`protocolVersion\` with \`supportedInterfaces\`. By default the JavaScript, Go and .NET clients read only that, and find no way to call the agent.

The fix adds the v1.0 form of the endpoints and of security, and keeps the old one, which the server and its v0.3 clients may need. Each interface gets the version that the card declared, because rewriting a card does not upgrade its server. It removes the old fields only with \`migrateTo\`, with the target \`1.0\`, or where the card itself says 1.x. In a project on SDK 0.x, a v0.3 card is right and gets no finding here. See [Migrating from v0.3](../migrating.md).`,
  spec: "8.3",
  repair: "fix",
  isMigration: true,
  messages,
  examples: {
    bad: { supportedInterfaces: undefined, url: EXAMPLE_URL, protocolVersion: "0.3.0" },
    good: withInterface({}),
    options: { migrateTo: "1.0" },
  },
  fixAssumes: migrationAssumptions,
  check(context) {
    const { target, interfaces } = context.card;
    if (target === "1.0") checkEndpoints(context);
    if (target !== "0.3") checkExtendedCard(context);
    for (const { entity } of interfaces) {
      const transport = entity?.field("transport");
      if (!entity || !transport) continue;
      reportAll(
        context,
        [transport],
        "transport",
        planTransportRename(entity, transport),
        `Use only "protocolBinding"`,
      );
    }
  },
});
