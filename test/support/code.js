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

const AGENT_GO = `package main

import "github.com/a2aproject/a2a-go/v2/a2a"
var card = a2a.AgentCard{
	Name: "Tide Agent",
	Description: "Gives tide times for a named harbour.",
	SupportedInterfaces: []*a2a.AgentInterface{
		a2a.NewAgentInterface("${URL_A}", "JSONRPC"),
	},
	Version: "1.0.0",
	Capabilities: a2a.AgentCapabilities{Streaming: true},
	DefaultInputModes: []string{"text/plain"},
	DefaultOutputModes: []string{"text/plain"},
	Skills: skills,
}
`;

const skillsGo = (ids, mode = "text/plain") => `package main
import "github.com/a2aproject/a2a-go/v2/a2a"
var skills = []a2a.AgentSkill{
${ids.map((id) => `\t{ID: "${id}", Name: "${id}", Description: "Lists ${id}.", Tags: []string{"sea"}, InputModes: []string{"${mode}"}},\n`).join("")}}
`;

const AGENT_JAVA = `import java.util.List;
import org.a2aproject.sdk.spec.*;
class Agent {
  static final AgentCard CARD = AgentCard.builder()
    .name("Tide Agent")
    .description("Gives tide times for a named harbour.")
    .supportedInterfaces(List.of(
      new AgentInterface("JSONRPC", "${URL_A}")))
    .version("1.0.0")
    .capabilities(AgentCapabilities.builder().streaming(true).build())
    .defaultInputModes(List.of("text/plain"))
    .defaultOutputModes(List.of("text/plain"))
    .skills(Skills.ALL)
    .build();
}
`;

const skillsJava = (ids, mode = "text/plain") => `import java.util.List;
import org.a2aproject.sdk.spec.AgentSkill;
class Skills { static final List<AgentSkill> ALL = List.of(
${ids.map((id) => `  AgentSkill.builder().id("${id}").name("${id}").description("Lists ${id}.").tags(List.of("sea")).inputModes(List.of("${mode}")).build()`).join(",\n")}
); }
`;

const AGENT_CS = `using A2A;

static class Agent {
  public static readonly AgentCard Card = new() {
    Name = "Tide Agent",
    Description = "Gives tide times for a named harbour.",
    SupportedInterfaces = [
      new() { Url = "${URL_A}", ProtocolBinding = "JSONRPC" },
    ],
    Version = "1.0.0",
    Capabilities = new() { Streaming = true },
    DefaultInputModes = ["text/plain"],
    DefaultOutputModes = ["text/plain"],
    Skills = Skills.All,
  };
}
`;

const skillsCs = (ids, mode = "text/plain") => `using A2A;

static class Skills { public static readonly List<AgentSkill> All = [
${ids.map((id) => `  new() { Id = "${id}", Name = "${id}", Description = "Lists ${id}.", Tags = ["sea"], InputModes = ["${mode}"] },\n`).join("")}]; }
`;

/** In each, the binding is on line 8 of `main`, and the first skill on line 4 of `imported`. */
export const LANGUAGES = [
  { main: "app/agent.py", code: AGENT_PY, imported: "app/skills.py", skillsOf: skillsPy },
  { main: "src/agent.ts", code: AGENT_TS, imported: "src/skills.ts", skillsOf: skillsTs },
  { main: "cmd/agent.go", code: AGENT_GO, imported: "cmd/skills.go", skillsOf: skillsGo },
  { main: "jvm/Agent.java", code: AGENT_JAVA, imported: "jvm/Skills.java", skillsOf: skillsJava },
  { main: "net/Agent.cs", code: AGENT_CS, imported: "net/Skills.cs", skillsOf: skillsCs },
].map((one) => ({ ...one, files: { [one.main]: one.code, [one.imported]: one.skillsOf(["tides", "waves"]) } }));

/** A program whose card Strands builds. */
export const strandsServer = (options = 'http_url="https://tides.example.com"') => `from strands import Agent
from strands.multiagent.a2a import A2AServer

A2AServer(Agent(name="Tides", description="Lists tides."), ${options}).serve()
`;
