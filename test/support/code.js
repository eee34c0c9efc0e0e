// A valid card in each language. Its skills come from a second file.
import { URL_A } from "./cards.js";

export const AGENT_PY = `from a2a.types import AgentCapabilities, AgentCard, AgentInterface
from skills import SKILLS

card = AgentCard(
    name="Tide Agent",
    description="Gives tide times for a named harbour.",
    supported_interfaces=[
        AgentInterface(url="${URL_A}", protocol_binding="JSONRPC", protocol_version="1.0"),
    ],
    version="1.0.0",
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
    skills=SKILLS,
)
`;

export const skillsPy = (ids, mode = "text/plain") => `from a2a.types import AgentSkill

SKILLS = [
${ids.map((id) => `    AgentSkill(id="${id}", name="${id}", description="Lists ${id}.", tags=["sea"], input_modes=["${mode}"]),\n`).join("")}]
`;

const AGENT_TS = `import type { AgentCard } from "@a2a-js/sdk";
import { skills } from "./skills.js";

export const card: AgentCard = {
  name: "Tide Agent",
  description: "Gives tide times for a named harbour.",
  supportedInterfaces: [
    { url: "${URL_A}", protocolBinding: "JSONRPC", protocolVersion: "1.0" },
  ],
  version: "1.0.0",
  capabilities: { streaming: true },
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["text/plain"],
  skills,
};
`;

const skillsTs = (ids, mode = "text/plain") => `
// The agent's skills.
export const skills = [
${ids.map((id) => `  { id: "${id}", name: "${id}", description: "Lists ${id}.", tags: ["sea"], inputModes: ["${mode}"] },\n`).join("")}];
`;

/** In both, the binding is on line 8 of `main`, and the first skill on line 4 of `imported`. */
export const LANGUAGES = [
  { main: "app/agent.py", code: AGENT_PY, imported: "app/skills.py", skillsOf: skillsPy },
  { main: "src/agent.ts", code: AGENT_TS, imported: "src/skills.ts", skillsOf: skillsTs },
].map((one) => ({ ...one, files: { [one.main]: one.code, [one.imported]: one.skillsOf(["tides", "waves"]) } }));

/** A program whose card Strands builds. */
export const strandsServer = (options = 'http_url="https://tides.example.com"') => `from strands import Agent
from strands.multiagent.a2a import A2AServer

A2AServer(Agent(name="Tides", description="Lists tides."), ${options}).serve()
`;
