import { defineRule } from "../../contract/rule.ts";
import { reportProblems } from "../../probe/check-card.ts";
import type { Inconclusive } from "../../probe/result.ts";
import { EXAMPLE_URL, withInterface } from "../support/examples.ts";
import { exampleEndpoint, probed } from "./example-probes.ts";

const MOVED_URL = `${EXAMPLE_URL}/`;

export const probeInconclusive = defineRule<Inconclusive>({
  name: "probe-inconclusive",
  severity: "warning",
  summary: "Report each claim that a probe could neither confirm nor contradict.",
  why: `An error needs a clear contradiction, but what was not checked must not look as if it had passed. So this rule gives the reason: an origin that was not allowed, a server that cannot be reached, a redirect, missing credentials, or an answer that means nothing in A2A. Add \`--strict\` to fail on these too.

The rule runs only with \`--probe\`. The server of the examples redirects to the URL with a trailing slash.`,
  messages: {
    notProbed: "This interface was not probed: {{reason}}.",
    unreachable: `{{declared}} at "{{url}}" is unreachable from here: {{reply}}. Check that the server runs, and that this is its address.`,
    redirect:
      "{{declared}} here redirects to {{location}} ({{reply}}). The Python client fails on that, and the probe does not follow it. Give the final URL.",
    noGetTask:
      "{{declared}} here has no method to get a task ({{reply}}), nor has another version or binding. Either the URL is wrong, or the agent leaves out GetTask, which A2A requires.",
    unexpected: `{{declared}} here does not answer "task not found" for a task that does not exist ({{reply}}), so nothing about it is confirmed. Check what the server does for GetTask.`,
    needsCredentials: `The server demands credentials on {{answers}}, so the URL, binding, version and capabilities are not confirmed. Give some with --header, or the Action's "headers".`,
    credentialsRefused:
      "The server does not accept the given headers on {{answers}}, so the URL, binding, version and capabilities are not confirmed. Check the credentials.",
    forbidden:
      "The server forbids a caller without credentials on {{answers}}, though the card requires none. That may be a firewall. If it is authentication, declare it.",
    authentication:
      "A caller without credentials is neither served nor clearly refused on {{answers}}, so authentication is not confirmed. Refuse with 401, or gRPC status 16.",
    capability: `"{{key}}" is neither confirmed nor clearly refused on {{answers}}. Some SDKs answer so even when it works: try it with a client.`,
    capabilityNeedsCredentials: `"{{key}}" is not confirmed, since the server demands other credentials for it on {{answers}}. Give some with --header, or the Action's "headers".`,
    unknownExtensions:
      "The server demands an extension on {{answers}}, and the card's are unknown until run time, so nothing is confirmed. Probe the served card.",
    extendedCardDiffers:
      "A caller without credentials gets a card on {{answers}} with text in {{fields}} that was not found in this one. It may be the extended card, or another version of the public one. Compare the two by hand.",
  },
  examples: {
    bad: withInterface({}),
    badFile: probed({ task: { kind: "redirect", summary: "HTTP 307", location: MOVED_URL } }),
    good: withInterface({ url: MOVED_URL }),
    goodFile: probed({}, { ...exampleEndpoint(), url: MOVED_URL }),
  },
  check: reportProblems(({ inconclusive }) => inconclusive),
});
