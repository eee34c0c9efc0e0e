import type { CardOrigin } from "../../contract/card-origin.ts";
import { endpointKey, type ProbeEndpoint, type EndpointAnswers, type ProbeReply } from "../../contract/probe.ts";
import { EXAMPLE_URL } from "../support/examples.ts";

export const NOT_FOUND: ProbeReply = { kind: "taskNotFound", summary: "JSON-RPC error -32001", isFromAgent: true };

export const exampleEndpoint = (version = "1.0"): ProbeEndpoint => ({
  url: EXAMPLE_URL,
  binding: "JSONRPC",
  version,
  tenant: "",
});

/** A probe of the example card's interface, where the server answers as the card says, except for `patch`. */
export function probed(patch: Partial<EndpointAnswers> = {}, endpoint = exampleEndpoint()): CardOrigin {
  const { task = NOT_FOUND } = patch;
  const observation = { headerNames: [], task, anonymousTask: task, capabilities: {}, ...patch };
  return { probes: new Map([[endpointKey(endpoint), observation]]) };
}
