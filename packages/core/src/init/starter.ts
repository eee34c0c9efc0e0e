import type { JsonObject } from "../json/value.ts";
import type { Target } from "../spec/versions.ts";

const URL = "https://REPLACE_WITH_HOST/a2a";

/** A card that is valid once its blanks are filled in. Each blank is a finding of `no-placeholder`. */
export function starterCard(target: Target): JsonObject {
  const endpoint: JsonObject =
    target === "0.3"
      ? { protocolVersion: "0.3.0", url: URL, preferredTransport: "JSONRPC" }
      : { supportedInterfaces: [{ url: URL, protocolBinding: "JSONRPC", protocolVersion: "1.0" }] };
  return {
    name: "REPLACE_WITH_AGENT_NAME",
    description: "REPLACE_WITH_WHAT_THE_AGENT_DOES",
    ...endpoint,
    version: "0.1.0",
    capabilities: { streaming: false, pushNotifications: false },
    defaultInputModes: ["text/plain"],
    defaultOutputModes: ["text/plain"],
    skills: [
      {
        id: "REPLACE_WITH_SKILL_ID",
        name: "REPLACE_WITH_SKILL_NAME",
        description: "REPLACE_WITH_WHAT_THE_SKILL_DOES",
        tags: ["REPLACE_WITH_KEYWORD"],
      },
    ],
  };
}
