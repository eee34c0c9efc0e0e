// The values that several rules take to be known, for a card in code. See `Assumptions`.
import type { Problem } from "../../contract/rule.ts";
import type { Card } from "../../model/card.ts";
import { fold } from "../../text/words.ts";

const INTERFACE_FIELDS = ["transport", "protocolBinding", "protocolVersion"];

const ENDPOINTS = [
  "/protocolVersion",
  "/preferredTransport",
  "/supportedInterfaces/*/url",
  ...INTERFACE_FIELDS.flatMap((name) => [`/additionalInterfaces/*/${name}`, `/supportedInterfaces/*/${name}`]),
];

const SECURITY = [
  "/security/**",
  "/securityRequirements/**",
  "/securitySchemes/*/type",
  "/securitySchemes/*/*/flows/*/scopes",
  "/securitySchemes/*/flows/*/scopes",
];

const FLAGS = ["/supportsAuthenticatedExtendedCard", "/capabilities/extendedAgentCard"];

const SKILLS = ["/skills/*/security/**", "/skills/*/securityRequirements/**"];

/** What a change of layout rests on. It carries addresses and prose along unread, so those may be unknown. */
export function migrationAssumptions({ root }: Card): string[] {
  const hasFlag = root.field("supportsAuthenticatedExtendedCard") ?? root.field("supportsExtendedAgentCard");
  return [
    ...ENDPOINTS,
    ...SECURITY,
    // Without a scheme, no skill can require one.
    ...(root.field("securitySchemes") ? SKILLS : []),
    ...(hasFlag ? FLAGS : []),
  ];
}

/** Which keys a scheme may and must have depends on its `type`. */
export function schemeTypeAssumptions(_: Card, { at }: Problem): string[] {
  const [field, scheme, ...below] = at?.trail ?? [];
  const isInScheme = fold(field?.name ?? "") === "securityschemes" && scheme?.isObject();
  return isInScheme ? [`${"../".repeat(below.length)}type`] : [];
}

/** What it takes to say that the two halves of a dual card differ, at the value that a problem marks. */
export function halvesAssumptions(_: Card, { messageId, at }: Problem): string[] {
  const trail = at?.trail.map(({ name }) => fold(name)) ?? [];
  if (trail[0] === "securityschemes") return trail.length === 2 ? [] : [`${"../".repeat(trail.length - 2)}**`];
  if (trail.at(-1)?.startsWith("security")) return ["../security/**", "../securityRequirements/**", "/securitySchemes"];
  if (trail.at(-1)?.endsWith("card")) return FLAGS;
  return messageId === "unlisted" ? ENDPOINTS : ["/supportedInterfaces", "/."];
}
