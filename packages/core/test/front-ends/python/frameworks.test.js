import { describe, expect, test } from "vitest";
import { mayHoldCard } from "../../../src/front-ends/may-hold-card.ts";
import { cardsIn, findingsIn, fixedText, marksIn, SDK_0 } from "./support.js";

const adk = (code) => `import os
from google.adk.a2a.utils.agent_card_builder import AgentCardBuilder
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import LlmAgent

agent = LlmAgent(name="tides", description="Lists tides.", instruction="You are a harbour master.")
${code}
`;

const strands = (code) => `import os
from a2a.types import AgentSkill
from strands import Agent
from strands.multiagent.a2a import A2AServer

agent = Agent(name="Tides", description="Lists tides.")
${code}
`;

const fastA2a = (code) => `from fasta2a import FastA2A, Skill
from fasta2a.pydantic_ai import agent_to_a2a
from pydantic_ai import Agent

agent = Agent("test")
${code}
`;

const lastLineOf = (text) => text.trimEnd().split("\n").at(-1);
const named = (rows) => rows.map((row) => [lastLineOf(row[0]), ...row]);
const PUBLIC = 'http_url="https://tides.example.com"';
const SERVE = "from a2a.server.apps import A2AStarletteApplication\napp = A2AStarletteApplication(agent_card=card)";

describe("the address that a call publishes", () => {
  test.each(
    named([
      [adk("to_a2a(agent)"), "http://localhost:8000/"],
      [adk('to_a2a(agent, protocol="https", host="tides.dev", port=443)'), "https://tides.dev:443/"],
      [adk('to_a2a(agent, rpc_path="/tides/", agent_card=None)'), "http://localhost:8000/tides/"],
      [adk('to_a2a(agent, **{"host": "tides.dev"})'), "http://tides.dev:8000/"],
      [adk("AgentCardBuilder(agent=agent)"), "http://localhost:80/a2a"],
      [adk('AgentCardBuilder(agent=agent, rpc_url="https://tides.dev/a2a")'), "https://tides.dev/a2a"],
      [strands("A2AServer(agent)"), "http://127.0.0.1:9000/"],
      [strands('A2AServer(agent, host="0.0.0.0", http_url=None)'), "http://0.0.0.0:9000/"],
      [strands('server = A2AServer(agent, port=1)\nserver.serve(host="0.0.0.0")'), "http://0.0.0.0:1/"],
      [strands(`A2AServer(agent, ${PUBLIC}).serve(host="0.0.0.0")`), "https://tides.example.com/"],
      [strands(`A2AServer(agent, ${PUBLIC}, **options())`), "https://tides.example.com/"],
      [fastA2a("FastA2A(storage=storage, broker=broker)"), "http://localhost:8000"],
      [fastA2a('agent.to_a2a(url="https://tides.dev")'), "https://tides.dev"],
      [fastA2a('Agent[int, str]("model").to_a2a(url="https://tides.dev")'), "https://tides.dev"],
      [fastA2a('agent_to_a2a(agent, url="https://tides.dev")'), "https://tides.dev"],
      ["from google.adk.a2a.utils.agent_to_a2a import to_a2a as expose\nexpose(agent)", "http://localhost:8000/"],
      ["from strands.multiagent import a2a\na2a.A2AServer(agent)", "http://127.0.0.1:9000/"],
    ]),
  )("%s", (_, text, url) => {
    expect(cardsIn(text).map(({ value }) => value.url)).toEqual([url]);
    expect(mayHoldCard("server.py", text)).toBe(true);
  });

  test.each(
    named([
      [adk('to_a2a(agent, host=os.getenv("HOST", "localhost"))')],
      [adk("to_a2a(agent, **options())")],
      [adk('to_a2a(agent, host="0.0.0.0", **options())')],
      [adk(`card = await AgentCardBuilder(agent=agent).build()\n${SERVE}\ncard.url = os.environ["URL"]`)],
      [adk(`card = await AgentCardBuilder(agent=agent).build()\ncard.supported_interfaces[0].url = os.environ["URL"]`)],
      [adk('card = await AgentCardBuilder(agent=agent).build()\nprint(card.model_copy(update={"url": public()}))')],
      [strands('A2AServer(agent, host="0.0.0.0", http_url=os.getenv("URL"))')],
      [strands('A2AServer(agent, host="0.0.0.0", **options())')],
      [strands('A2AServer(agent, host="0.0.0.0").serve(host=os.getenv("HOST"))')],
      [strands('server = A2AServer(agent, host="0.0.0.0")\nserver.http_url = os.environ["URL"]')],
      [strands(`card = A2AServer(agent, host="0.0.0.0").public_agent_card\n${SERVE}\ncard.url = public()`)],
      [strands('class Server(A2AServer):\n    pass\nServer(agent, host="0.0.0.0").serve()')],
      [strands('class Server(A2AServer):\n    def __init__(self):\n        super().__init__(agent, host="0.0.0.0")')],
    ]),
  )("is unknown, and not reported: %s", (_, text) => {
    expect(cardsIn(text).map(({ unknown }) => unknown)).toEqual([expect.arrayContaining(["/url"])]);
    expect(marksIn(text)).toEqual([]);
  });

  test.each(
    named([
      [adk("to_a2a(agent, port=8001)"), "no-private-host to_a2a", "host="],
      [adk('to_a2a(agent, port=int(os.getenv("PORT")))'), "no-private-host to_a2a", "host="],
      [adk('to_a2a(agent, host="0.0.0.0")'), 'interface-url "0.0.0.0"', "host="],
      [adk('to_a2a(agent, host="tides.harbour.dev")'), 'require-https "tides.harbour.dev"', "protocol="],
      [adk("AgentCardBuilder(agent=agent)"), "no-private-host AgentCardBuilder", "rpc_url="],
      [strands('A2AServer(agent).serve(host="0.0.0.0", port=port())'), "interface-url 0.0.0.0", "http_url="],
      [fastA2a("agent.to_a2a()"), "no-private-host agent.to_a2a", "to_a2a() as url="],
    ]),
  )("is reported with the argument that sets it: %s", (_, text, mark, argument) => {
    expect(marksIn(text)).toEqual([mark]);
    expect(findingsIn(text)).toMatchObject([
      { message: expect.stringContaining(argument), fixable: false, suggestions: [] },
    ]);
  });
});

test.each([
  ["uv.lock", '[[package]]\nname = "strands-agents"\nversion = "1.17.0"\n', "127.0.0.1"],
  ["requirements.txt", "strands_agents[a2a]==1.24.0 # Pinned.\n", "127.0.0.1"],
  ["pyproject.toml", '[project]\ndependencies = ["strands-agents>=1.10,<1.20"]\n', "127.0.0.1"],
  ["requirements.txt", "strands-agents-tools==0.2.0\nstrands-agents>=1.0\n", "0.0.0.0"],
  ["requirements.txt", "strands-agents==1.25.0\n", "0.0.0.0"],
  ["uv.lock", "[[", "0.0.0.0"],
])("serve() changes the address from Strands 1.25 on: %s, %j", (path, text, host) => {
  const options = { files: { [path]: text }, path: "agents/server.py" };
  const [{ value }] = cardsIn(strands('A2AServer(agent).serve(host="0.0.0.0")'), options);
  expect(value.url).toBe(`http://${host}:9000/`);
});

test.each([
  strands('A2AServer(agent, host=os.getenv("HOST", "0.0.0.0")).serve()'),
  strands('A2AServer(agent).serve(host=os.getenv("HOST", "0.0.0.0"))'),
  adk('import uvicorn\nhost = os.getenv("HOST", "0.0.0.0")\nuvicorn.run(to_a2a(agent, host=host), host=host)'),
])("a host that is published and listened on must not default to 0.0.0.0 (%#)", (text) => {
  expect(findingsIn(text)).toMatchObject([{ rule: "url-matches-code" }]);
  expect(findingsIn(text.replace("0.0.0.0", "localhost"))).toEqual([]);
});

describe("the other fields", () => {
  test("are only those that the author controls", () => {
    expect(cardsIn(strands(`server = A2AServer(agent=agent, ${PUBLIC}, version="2.0.0")`))).toMatchObject([
      { name: "server", value: { name: "Tides", description: "Lists tides.", version: "2.0.0" }, open: [""] },
    ]);
    expect(marksIn(strands(`A2AServer(agent=agent, ${PUBLIC})`))).toEqual([]);
  });

  test("come from an agent in another file", () => {
    const files = {
      "tides.py": `from google.adk import Agent\nroot = Agent(name="tides", description="REPLACE_WITH_TEXT")\n`,
    };
    const text = adk('from tides import root\nto_a2a(root, protocol="https", host="tides.example.com")');
    expect(marksIn(text, { files })).toEqual(['tides.py no-placeholder "REPLACE_WITH_TEXT"']);
  });

  test("must hold the description without which Strands does not start", () => {
    const served = (agent) => marksIn(strands(`${agent}\nA2AServer(bare, ${PUBLIC})`));
    expect(served("bare = Agent()")).toEqual(["required-fields A2AServer"]);
    expect(served("bare = Agent(**options())")).toEqual([]);
    expect(served("bare = Agent()\nbare.description = describe()")).toEqual([]);
    expect(served("bare = load()")).toEqual([]);
  });

  test("are checked and fixed in a skill", () => {
    const skill = (modes) => `AgentSkill(id="a", name="Tides", description="Lists them.", tags=["sea"], ${modes})`;
    const server = (modes) => strands(`A2AServer(agent, ${PUBLIC}, skills=[${skill(modes)}])`);
    expect(fixedText(server('input_modes=["text"]'))).toBe(server('input_modes=["text/plain"]'));
    const untagged = 'Skill(id="a", name="Tides", description="Lists them.")';
    expect(marksIn(fastA2a(`agent.to_a2a(url="https://tides.example.com", skills=[${untagged}])`))).toEqual([
      "required-fields Skill",
    ]);
  });

  test("are left alone by a migration", () => {
    const text = strands(`A2AServer(agent, ${PUBLIC})`);
    expect(fixedText(text, { config: { migrateTo: "1.0" } })).toBe(text);
    expect(marksIn(text, { config: { target: "1.0" } })).toEqual([]);
  });
});

describe("a card of the author's own", () => {
  test("replaces ADK's, and is checked as served", () => {
    const card = SDK_0.replace('f"https://{host}/a2a"', '"http://localhost:1"');
    const text = adk(`${card}\nto_a2a(agent, host="0.0.0.0", agent_card=build(None))`);
    expect(marksIn(text)).toEqual(['no-private-host "http://localhost:1"']);
  });

  test("is checked in its JSON file, or else said to be unread", () => {
    const found = (card) => marksIn(adk(`to_a2a(agent, agent_card=${card})`), { isDiscovered: true });
    expect(found('"agent.json"')).toEqual([]);
    expect(found("fetch_card()")).toEqual(["unchecked-card fetch_card()"]);
  });

  test("may be served with only the handler of a Strands server", () => {
    const handler = 'handler = A2AServer(agent, host="0.0.0.0").request_handler';
    expect(cardsIn(strands(`${handler}\n${SDK_0}`))).toMatchObject([{ name: "card" }]);
    expect(cardsIn(strands('app = A2AServer(agent, host="0.0.0.0").to_fastapi_app()'))).toHaveLength(1);
  });

  test("may be served by a route in front of the framework's", () => {
    const route = '@app.get("/.well-known/agent-card.json")\ndef card():\n    return FileResponse("card.json")';
    const mount = 'app.mount("/", A2AServer(agent, host="0.0.0.0").to_fastapi_app())';
    expect(marksIn(strands(`${route}\n${mount}`))).toEqual([]);
  });

  test("may take its skills from a builder", () => {
    const built = "built = await AgentCardBuilder(agent=agent).build()";
    expect(cardsIn(adk(`${built}\n${SDK_0.replace("[skill]", "built.skills")}`))).toMatchObject([{ name: "card" }]);
  });
});

test("a built card that the SDK serves is one card, and counts as read", () => {
  const builder = 'AgentCardBuilder(agent=agent, rpc_url="https://tides.example.com")';
  for (const text of [
    adk(`card = await ${builder}.build()\n${SERVE}`),
    adk(`to_a2a(agent, agent_card=await ${builder}.build())`),
    strands(`card = A2AServer(agent, ${PUBLIC}).public_agent_card\n${SERVE}`),
  ]) {
    expect(cardsIn(text)).toHaveLength(1);
    expect(marksIn(text)).toEqual([]);
  }
});

test("a call that only shares its name builds no card", () => {
  expect(cardsIn('from common.server import A2AServer\nA2AServer(host="0.0.0.0")\nmessage.to_a2a()')).toEqual([]);
});
