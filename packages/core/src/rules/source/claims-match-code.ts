import { defineRule } from "../../contract/rule.ts";
import { extendedCardFlagOf } from "../../model/card.ts";
import { isBeforeV1 } from "../../model/interfaces.ts";
import { coreBinding } from "../../spec/bindings.ts";
import { pythonServer, requiring } from "../support/python-example.ts";
import { interfacesWithUrls, lineOf, mayBeOtherRoute, writtenPathOf } from "../support/wiring.ts";

const file = requiring("a2a-sdk>=1");

export const claimsMatchCode = defineRule({
  name: "claims-match-code",
  severity: "warning",
  summary: "Disallow a claim in a card that its server's code does not support.",
  why: `The official Python and JavaScript SDKs serve a card as it is written, whatever the server was given. Clients believe the card, and fail.

The rule reports push notifications with no store, an extended card that is not supplied, a binding with no routes, and a 0.3 interface without the compatibility layer. It says nothing where an argument or a route is unknown: \`--probe\` asks the running agent instead. See [Before the merge](../before-the-merge.md).`,
  messages: {
    pushNotifications:
      "The card claims push notifications, but the request handler ({{line}}) has no store for them, so it refuses every client that registers. Pass {{argument}} and a sender, or drop the claim.",
    extendedAgentCard:
      "The card claims an extended card, but the server ({{line}}) is given none, so clients that ask get an error or the public card again. Pass {{argument}}, or drop the claim.",
    noRoutes:
      "The card offers {{binding}}, but the server has routes only for {{served}} ({{line}}), so clients that choose it fail on every call. Add its routes, or name a binding that is served.",
    noCompat:
      "The card offers protocol {{version}}, but SDK 1.x serves {{binding}} ({{line}}) only in 1.0, so clients of {{version}} fail on every call. Pass {{argument}} there, or drop this interface.",
  },
  examples: {
    bad: pythonServer({ capabilities: "push_notifications=True" }),
    good: pythonServer({ capabilities: "streaming=True" }),
    badFile: file,
    goodFile: file,
  },
  assumes: {
    noRoutes: ["../protocolBinding", "../transport", "../preferredTransport"],
    noCompat: ["../protocolBinding"],
  },
  check(context) {
    const { card, wiring, report } = context;
    if (!wiring) return;
    const claims = [
      ["pushNotifications", card.capabilities?.flag("pushNotifications")],
      ["extendedAgentCard", extendedCardFlagOf(card)],
    ] as const;
    for (const [messageId, at] of claims) {
      const lack = wiring.unsupplied[messageId];
      if (lack && at?.value) report({ messageId, at, data: { line: lineOf(lack.place), argument: lack.argument } });
    }

    const { routing } = wiring;
    const [first] = routing?.endpoints ?? [];
    if (!routing || !first) return;
    for (const one of interfacesWithUrls(card)) {
      const { field, declaredBinding, declaredVersion, version = "" } = one;
      const binding = coreBinding(one.binding ?? "");
      if (!binding || (binding !== "GRPC" && mayBeOtherRoute(routing, field && writtenPathOf(field)))) continue;
      const endpoints = routing.endpoints.filter((endpoint) => endpoint.binding === binding);
      const [endpoint] = endpoints;
      if (!endpoint) {
        const served = [...new Set(routing.endpoints.map((each) => each.binding))].join(" and ");
        const data = { binding, served, line: lineOf(first.place) };
        report({ messageId: "noRoutes", at: declaredBinding ?? one.node, data });
      } else if (one.entity?.kind === "interface" && isBeforeV1(one) && endpoints.every((each) => each.lacksCompat)) {
        const data = { binding, version, line: lineOf(endpoint.place), argument: endpoint.lacksCompat ?? "" };
        report({ messageId: "noCompat", at: declaredVersion, data });
      }
    }
  },
});
