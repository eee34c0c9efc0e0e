import { execFileSync } from "node:child_process";
import { loadPython } from "../../../src/front-ends/python/index.ts";
import { harnessFor } from "../code/harness.js";

const python = await loadPython();
export const { analysisOf, findingsIn, fixedText, cardsIn, marksIn, agreesWithJson } = harnessFor(
  () => python,
  "server.py",
);

export const requiring = (range, files) => ({ files: { "requirements.txt": `a2a-sdk${range}\n`, ...files } });

export const SDK_1 = `from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill


def build(host):
    skill = AgentSkill(id="tides", name="Tide times", description="Lists high and low water.", tags=["sea"])
    card = AgentCard(
        name="Tide Agent",
        description="Gives tide times for a named harbour.",
        supported_interfaces=[
            AgentInterface(url="https://tides.example.com", protocol_binding="JSONRPC", protocol_version="1.0"),
        ],
        version="1.0.0",
        capabilities=AgentCapabilities(streaming=True),
        default_input_modes=["text/plain"],  # Harbour names only.
        default_output_modes=["application/json"],
        skills=[skill],
    )
    return card
`;

export const SDK_0 = SDK_1.replace(" AgentInterface,", "").replace(
  /supported_interfaces=[^\]]*\]/,
  'url=f"https://{host}/a2a"',
);

export const DICT = `CARD = {
    "name": "Tide Agent",
    "description": "Gives tide times for a named harbour.",
    "supportedInterfaces": [{"url": "https://tides.example.com", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
    "version": "1.0.0",
    "capabilities": {"streaming": True},
    "defaultInputModes": ["text/plain"],
    "defaultOutputModes": ["application/json"],
    "skills": [{"id": "tides", "name": "Tide times", "description": "Lists high and low water.", "tags": ["sea"]}],
}
`;

/** In place of SDK 1.x: each class gives its wire form, and refuses the keywords and the names of 0.x. */
const RUNNER = `
import json, re, sys, types

OLD = {"preferred_transport", "additional_interfaces", "transport", "security", "type", "in", "in_", "root"}

def message(**fields):
    assert not OLD & set(fields) and not any(re.search("[A-Z]", key) for key in fields), fields
    return {re.sub("_([a-z])", lambda match: match[1].upper(), key): value for key, value in fields.items()}

def class_named(name):
    if name in ("In", "TransportProtocol", "MutualTLSSecurityScheme") or name.startswith("_"):
        raise AttributeError(name)
    return message

sdk = sys.modules["a2a"] = types.ModuleType("a2a")
sdk.types = sys.modules["a2a.types"] = types.ModuleType("a2a.types")
sdk.types.__getattr__ = class_named

def card_of(program):
    names = {}
    exec(program, names)
    return names["build"]()

json.dump([card_of(program) for program in json.load(sys.stdin.buffer)], sys.stdout)
`;

/** Runs programs that the tests wrote, and gives what `build()` returns in each. */
export const runPython = (programs) =>
  JSON.parse(execFileSync("python3", ["-I", "-c", RUNNER], { input: JSON.stringify(programs), maxBuffer: 2 ** 28 }));
