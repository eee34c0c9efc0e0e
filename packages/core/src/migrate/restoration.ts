import { put, type Edit } from "../edit/edits.ts";
import { oncePerCard, type Card } from "../model/card.ts";
import { isBeforeV1, type AgentInterface } from "../model/interfaces.ts";
import type { Security } from "../model/requirements.ts";
import type { Scheme } from "../model/schemes.ts";
import { normalBinding } from "../spec/bindings.ts";
import { declaredVersionOf } from "./endpoint-fields.ts";
import { combine, type Plan } from "./plan.ts";
import { v03FormOf } from "./requirement-forms.ts";
import { bodyOf, knownContentOf } from "./scheme-forms.ts";
import { planSecurityMove } from "./security.ts";

/** v0.3 has no tenant, so its clients would call such an interface wrongly. */
const isForOldClients = (listed: AgentInterface): boolean =>
  isBeforeV1(listed) && listed.url !== undefined && listed.binding !== undefined && listed.tenant === "";

/** Top-level fields that the card still has are kept, and choose the interface. */
function restoreEndpoints(card: Card): Plan {
  const { root, interfaces } = card;
  if (root.field("url")) return {};
  const offered = interfaces.filter(isForOldClients);
  const [preferred, declared] = [root.text("preferredTransport"), root.field("protocolVersion")];
  const main = offered.find(
    ({ binding, version }) =>
      (!preferred || binding === normalBinding(preferred.value)) && (!declared || version === declaredVersionOf(card)),
  );
  if (!main) {
    const lack = offered.length > 0 ? "has the top-level binding and version" : "offers 0.x without a tenant";
    return { obstacle: `no interface ${lack}: list one that does, or set the target to "1.0"` };
  }
  const further = offered
    .filter((listed) => listed !== main && listed.version === main.version)
    .flatMap(({ url, binding }) => (url && binding ? [{ url, transport: binding }] : []));
  const fields = [
    ["url", main.url],
    ["preferredTransport", main.binding],
    ["additionalInterfaces", further.length > 0 ? further : undefined],
    ["protocolVersion", main.version],
  ] as const;
  const after = root.field("supportedInterfaces");
  return { fix: fields.flatMap(([name, value]) => (value && !root.field(name) ? put(root, name, value, after) : [])) };
}

function restoreScheme({ name, entity, typeField, wrapped: [wrapped, second] }: Scheme): Plan {
  if (typeField) return {};
  if (wrapped?.form !== "wrapped" || !wrapped.body || second) return { obstacle: `scheme "${name}" cannot be read` };
  const fields = Object.entries({ type: wrapped.type.name, ...bodyOf(wrapped, knownContentOf(wrapped), "0.3") });
  const taken = fields.find(([key]) => (entity.member(key)?.value ?? null) !== null);
  if (taken) return { obstacle: `scheme "${name}" has its own "${taken[0]}" beside the wrapper` };
  return { fix: fields.map(([key, value]) => put(entity, key, value)) };
}

function restoreRequirements({ owner, current, old }: Security): Plan {
  if (old || !current) return {};
  if (!current.isReadable) return { obstacle: `the requirements at ${current.node.pointer} cannot be read` };
  const list = current.requirements.map(v03FormOf);
  return { fix: list.length > 0 ? [put(owner, "security", list, current.node)] : [] };
}

function restoreExtendedCard({ root, capabilities }: Card): Edit[] {
  const isMissing = capabilities?.flag("extendedAgentCard")?.value && !root.field("supportsAuthenticatedExtendedCard");
  return isMissing ? [put(root, "supportsAuthenticatedExtendedCard", true)] : [];
}

/** Adds all that the v0.3 half lacks, or nothing: with a `url` and no `security`, old clients call without credentials. */
export const planRestoration = oncePerCard((card): Plan => {
  const { obstacle } = card.root.field("url") ? {} : planSecurityMove(card);
  return combine([
    restoreEndpoints(card),
    { obstacle },
    ...card.schemes.map(restoreScheme),
    ...card.securities.map(restoreRequirements),
    { fix: restoreExtendedCard(card) },
  ]);
});
