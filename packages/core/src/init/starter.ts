import type { JsonObject } from "../json/value.ts";

/** A card that is valid once its blanks are filled in. Each blank is a finding of `no-placeholder`. */
export const STARTER_CARD: JsonObject = {
  name: "REPLACE_WITH_AGENT_NAME",
  description: "REPLACE_WITH_WHAT_THE_AGENT_DOES",
  supportedInterfaces: [{ url: "https://REPLACE_WITH_HOST/a2a", protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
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
