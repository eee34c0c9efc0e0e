import type { AgentCard } from "@a2a-js/sdk";

const baseUrl = "https://tides.example.com";

export const card: AgentCard = {
  name: "Tide Times",
  description: "Gives high and low water for a harbour.",
  version: "1.0.0",
  supportedInterfaces: [
    {
      url: `${baseUrl}/a2a`,
      protocolBinding: "jsonrpc",
      protocolVersion: "1.0",
      tenant: "",
    },
  ],
  provider: undefined,
  capabilities: { streaming: true, extensions: [] },
  securitySchemes: {},
  securityRequirements: [],
  defaultInputModes: ["text"],
  defaultOutputModes: ["text/plain"],
  skills: [
    {
      id: "next-tides",
      name: "Next tides",
      description: "Lists the next tides at a named harbour.",
      tags: ["tides"],
      examples: ["When is high water at Dover?"],
      inputModes: [],
      outputModes: [],
      securityRequirements: [],
    },
  ],
  signatures: [],
};
