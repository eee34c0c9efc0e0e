import { defineRule } from "../../contract/rule.ts";
import { reportProblems } from "../../probe/check-card.ts";
import type { CapabilityFault } from "../../probe/result.ts";
import { probed } from "./example-probes.ts";

export const capabilitiesMatchServer = defineRule<CapabilityFault>({
  name: "capabilities-match-server",
  severity: "error",
  summary: "Disallow a capability that the card claims and the server refuses.",
  why: `Clients stream, register for push notifications or fetch the extended card because the card says that they can, and fail when the server refuses. It happens where the published card is an outdated copy, or where the server was never given a push store or an extended card.

The rule runs only with \`--probe\`, which subscribes to a task that does not exist, asks for its push configuration, and asks for the extended card. A flag that is off is never an error, since some SDKs do not look at it. In the examples, the server does not stream.`,
  spec: "3.3.4",
  messages: {
    refused: `"{{key}}" is true, but the server refuses it on {{answers}}, so clients that rely on it fail. Turn it on in the server, or set this to false.`,
    extensionRequired:
      "The server demands an extension on {{answers}} that the card does not mark as required, so clients are refused. Declare it as required.",
  },
  examples: {
    bad: { capabilities: { streaming: true } },
    badFile: probed({ capabilities: { streaming: { kind: "unsupported", summary: "JSON-RPC error -32004" } } }),
    good: { capabilities: { streaming: false } },
    goodFile: probed(),
  },
  check: reportProblems(({ capabilityFaults }) => capabilityFaults),
});
