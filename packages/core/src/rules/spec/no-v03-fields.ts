import { defineRule } from "../../contract/rule.ts";
import { remove, rename, set, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { endpointFieldsOf } from "../../migrate/endpoint-fields.ts";
import { planEndpointMove } from "../../migrate/endpoints.ts";
import { planExtendedCardMove } from "../../migrate/extended-card.ts";
import type { Plan } from "../../migrate/plan.ts";
import type { Card } from "../../model/card.ts";
import type { Entity } from "../../model/entity.ts";
import { normalBinding } from "../../spec/bindings.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { fromPlan } from "../support/report-plan.ts";

const WAY_OUT = `If you still have v0.3 clients, set the target to "dual" or "0.3".`;

/** `supportsExtendedAgentCard` is from a draft of v1.0, so no target keeps it. */
function extendedCardFlags({ root, target }: Card): Located[] {
  const v03Flag = target === "1.0" ? root.field("supportsAuthenticatedExtendedCard") : undefined;
  return [v03Flag, root.field("supportsExtendedAgentCard")].filter((flag) => flag !== undefined);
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

The fix moves all of these fields at once. Each interface gets the version that the card declared, because rewriting a card does not upgrade its server. See [Migrating from v0.3](../migrating.md).`,
  spec: "8.3",
  repair: "fix",
  messages: {
    endpoint: `Top-level "{{key}}" is a v0.3 field, which v1.0 clients do not read. {{remedy}}. ${WAY_OUT}`,
    extendedCard: `Top-level "{{key}}" is from before v1.0, and v1.0 clients do not read it. {{remedy}}. ${WAY_OUT}`,
    transport: `"{{key}}" is the v0.3 name of "protocolBinding", and no client reads it in "supportedInterfaces". {{remedy}}.`,
  },
  examples: {
    bad: { supportedInterfaces: undefined, url: EXAMPLE_URL, protocolVersion: "0.3.0" },
    good: withInterface({}),
  },
  check({ card, settings, report }) {
    const reportAll = (
      fields: Located[],
      messageId: "endpoint" | "extendedCard" | "transport",
      plan: Plan,
      remedy: string,
    ) => {
      for (const at of fields) report({ messageId, at, mark: "key", ...fromPlan(plan, remedy, { key: at.name }) });
    };

    const endpointFields = card.target === "1.0" ? endpointFieldsOf(card) : [];
    if (endpointFields.length > 0) {
      reportAll(
        endpointFields,
        "endpoint",
        planEndpointMove(card, settings.migrateTo),
        `Move it into "supportedInterfaces"`,
      );
    }
    const flags = card.target === "0.3" ? [] : extendedCardFlags(card);
    if (flags.length > 0) {
      reportAll(
        flags,
        "extendedCard",
        planExtendedCardMove(card, flags),
        `Move it to "capabilities.extendedAgentCard"`,
      );
    }
    for (const { entity } of card.interfaces) {
      const transport = entity?.field("transport");
      if (!entity || !transport) continue;
      reportAll([transport], "transport", planTransportRename(entity, transport), `Use only "protocolBinding"`);
    }
  },
});
