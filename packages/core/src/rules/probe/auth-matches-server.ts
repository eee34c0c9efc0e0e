import { defineRule } from "../../contract/rule.ts";
import { reportProblems } from "../../probe/check-card.ts";
import type { AuthFault } from "../../probe/result.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { probed } from "./example-probes.ts";

const guarded = probed({ task: { kind: "unauthenticated", summary: "HTTP 401", challenges: ["Bearer"] } });

export const authMatchesServer = defineRule<AuthFault>({
  name: "auth-matches-server",
  severity: "error",
  summary: "Require the server to demand the authentication that the card declares, and no other.",
  why: `Clients send credentials only where the card requires them, so an undeclared demand locks them out. The reverse is worse: the SDKs enforce nothing that a card declares, so an agent can look protected and be open to all.

The rule runs only with \`--probe\`, which asks for a task and for the extended card without credentials. It cannot check scopes, OAuth flows or client certificates. In the examples, the server demands a bearer token.`,
  spec: "7.4",
  messages: {
    undeclared:
      "The server demands authentication on {{answers}}, but the card declares none, so clients send no credentials and are refused. Declare the scheme and require it.",
    notRequired:
      "The server demands authentication on {{answers}}, but the card lets callers in without it, so clients that send no credentials are refused. Require a scheme in every alternative.",
    notDemanded:
      "The card requires authentication, but the server looks up tasks for a caller without credentials on {{answers}}. The SDKs do not enforce a card's requirements: check credentials in front of every method, or remove the requirement.",
    otherScheme:
      "The server asks for {{schemes}} authentication on {{answers}}, which is not among the card's schemes, so clients send the wrong credentials. Declare the scheme that it asks for.",
    extendedCardOpen:
      "The server hands the extended card to a caller without credentials on {{answers}}, so what it adds in {{fields}} is public. Demand authentication for it.",
  },
  examples: {
    bad: { securitySchemes: undefined, securityRequirements: undefined },
    badFile: guarded,
    good: securedBy(BEARER),
    goodFile: guarded,
  },
  check: reportProblems(({ authFaults }) => authFaults),
});
