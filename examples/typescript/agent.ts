// The card of an agent on the JavaScript SDK 1.x. Its address is known only at run time.
import type { AgentCard } from "@a2a-js/sdk";

export const cardAt = (baseUrl: string): AgentCard => ({
  name: "Ferry Agent",
  description: "Looks up ferry crossings.",
  version: "1.0.0",
  supportedInterfaces: [{ url: `${baseUrl}/a2a`, protocolBinding: "jsonrpc", protocolVersion: "1.0", tenant: "" }],
  provider: undefined,
  capabilities: { streaming: true, extensions: [] },
  securitySchemes: {},
  securityRequirements: [],
  defaultInputModes: ["text"],
  defaultOutputModes: ["text/plain"],
  skills: [
    {
      id: "crossings",
      name: "Find a crossing",
      description: "Lists the next departures between two harbours.",
      tags: ["ferries"],
      examples: ["When is the next ferry to the island?"],
      inputModes: [],
      outputModes: [],
      securityRequirements: [],
    },
  ],
  signatures: [],
});
