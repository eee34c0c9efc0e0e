import { defineRule } from "../../contract/rule.ts";
import { reportProblems } from "../../probe/check-card.ts";
import type { Inconclusive } from "../../probe/result.ts";
import { NOT_FOUND, probed } from "./example-probes.ts";

const withPush = probed({ capabilities: { pushNotifications: NOT_FOUND }, unclaimedPush: NOT_FOUND });

export const probeInconclusive = defineRule<Inconclusive>({
  name: "probe-inconclusive",
  severity: "warning",
  summary: "Report each claim that a probe could neither confirm nor contradict.",
  why: `An error needs a clear contradiction, but what was not checked must not look as if it had passed. So this rule gives the reason: an origin that was not allowed, an interface that cannot be reached while another answers, missing credentials, or an answer that decides nothing. It also reports a server that seems to have push notifications which the card does not claim. Add \`--strict\` to fail on these too.

The rule runs only with \`--probe\`. In the examples, the server has push notifications.`,
  messages: {
    notProbed: "This interface was not probed: {{reason}}.",
    unreachable: `{{declared}} at "{{url}}" is unreachable from here: {{reply}}. Check that the server runs, and that this is its address.`,
    loginRedirect: `{{declared}} here redirects to {{location}} ({{reply}}), which may be a login page, so nothing is confirmed. Give credentials with --header, or the Action's "headers".`,
    noGetTask:
      "{{declared}} here has no method to get a task ({{reply}}), and no other version or binding answers. Either the URL is wrong, or the agent leaves out GetTask, which A2A requires.",
    unexpected: `{{declared}} here does not answer "task not found" for a task that does not exist ({{reply}}), so nothing about it is confirmed. Check what the server does for GetTask.`,
    needsCredentials: `The server demands credentials on {{answers}}, so the URL, binding, version and capabilities are not confirmed. Give some with --header, or the Action's "headers".`,
    credentialsRefused:
      "The server does not accept the given headers on {{answers}}, so the URL, binding, version and capabilities are not confirmed. Check the credentials.",
    forbidden:
      "The server forbids a caller without credentials on {{answers}}, though the card requires none. That may be a firewall. If it is authentication, declare it.",
    authentication:
      "A caller without credentials is neither served nor clearly refused on {{answers}}, so authentication is not confirmed. Refuse with 401, or gRPC status 16.",
    capability: `"{{key}}" is neither confirmed nor clearly refused on {{answers}}. Some SDKs give this answer even when it works: try it with a client.`,
    capabilityNeedsCredentials: `"{{key}}" is not confirmed, since the server demands other credentials for it on {{answers}}. Give some with --header, or the Action's "headers".`,
    unclaimedPush: `The server accepts a request about push notifications on {{answers}}, but the card does not claim them, so clients will not use them. If the server sends them, set "pushNotifications" to true.`,
    unknownExtensions:
      "The server demands an extension on {{answers}}, and the card's extensions are unknown until run time, so nothing is confirmed. Probe the served card.",
    extendedCardDiffers:
      "A caller without credentials gets a card on {{answers}} with text in {{fields}} that was not found in this one. It may be the extended card, or another version of the public one. Compare the two by hand.",
  },
  examples: {
    bad: { capabilities: { pushNotifications: false } },
    badFile: withPush,
    good: { capabilities: { pushNotifications: true } },
    goodFile: withPush,
  },
  check: reportProblems(({ inconclusive }) => inconclusive),
});
