// The rows for cards in code that spread over many files.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Run } from "./measure.ts";
import type { TimedWorkload } from "./workloads.ts";

type Files = [path: string, text: string][];

const times = <T>(count: number, make: (index: number) => T): T[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** About 200 bytes of ordinary code for each function. */
const functions = (count: number): string =>
  times(
    count,
    (index) => `
def handle_${index}(request, limit=10):
    rows = [row for row in request.rows if row["size"] < limit]
    logger.info("Found %d rows", len(rows))
    return {"id": ${index}, "rows": rows, "next": f"/rows/{limit}"}
`,
  ).join("\n");

const server = (name: string, modes: string): string => `import os

import uvicorn
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette
${modes}

card = AgentCard(
    name="${name}",
    description="Tracks parcels by their number.",
    supported_interfaces=[AgentInterface(url=os.environ["URL"], protocol_binding="JSONRPC", protocol_version="1.0")],
    version="1.0.0",
    capabilities=AgentCapabilities(streaming=True),
    default_input_modes=Agent.MODES,
    default_output_modes=Agent.MODES,
    skills=[AgentSkill(id="track", name="Track", description="Finds a parcel.", tags=["parcels"])],
)
handler = DefaultRequestHandler(agent_executor=Agent(), task_store=None, agent_card=card)
uvicorn.run(Starlette(routes=[*create_agent_card_routes(card), *create_jsonrpc_routes(handler, "/")]))
`;

const agent = (size: number): string => `class Agent:\n    MODES = ["text/plain"]\n${functions(size)}`;
const MANIFEST = `[project]\nname = "parcels"\ndependencies = ["a2a-sdk>=1"]\n`;
const CLIENT = `from a2a.client import A2ACardResolver, ClientFactory
from a2a.types import AgentCard

async def connect(http, url):
    agent_card: AgentCard = await A2ACardResolver(http, url).get_agent_card()
    return ClientFactory().create(agent_card)
`;

const cardsOnOneModule = (cards: number, size: number): Files => [
  ["pyproject.toml", MANIFEST],
  ["shared.py", agent(size)],
  ...times(cards, (index): Files[number] => [
    `agent_${index}.py`,
    server(`Agent ${index}`, "from shared import Agent"),
  ]),
];

/** A collection of samples: each of 50 folders has a server, its agent, a client and 14 other files. */
const mixedRepository = (): Files =>
  times(50, (index): Files => {
    const files: Files = [
      ["__main__.py", server(`Agent ${index}`, "from agent import Agent")],
      ["agent.py", agent(20)],
      ["client.py", CLIENT + functions(10)],
      ["pyproject.toml", MANIFEST],
      ...times(7, (number): Files[number] => [`tools/tool_${number}.py`, functions(20)]),
      ...times(3, (number): Files[number] => [
        `web/page_${number}.ts`,
        `export const page = ${JSON.stringify(functions(20))};`,
      ]),
      ...times(3, (number): Files[number] => [
        `data/rows_${number}.json`,
        JSON.stringify(times(100, (id) => ({ id }))),
      ]),
    ];
    return files.map(([path, text]) => [`agents/agent_${index}/${path}`, text]);
  }).flat();

const READ_ALL = `for (const entry of fs.readdirSync(".", { recursive: true, withFileTypes: true }))
  if (entry.isFile()) fs.readFileSync(path.join(entry.parentPath, entry.name), "utf8")`;

export function programWorkloads(cli: string): TimedWorkload[] {
  const lint = (folder: string, name: string, files: Files): Run => {
    for (const [path, text] of files) {
      mkdirSync(dirname(join(folder, name, path)), { recursive: true });
      writeFileSync(join(folder, name, path), text);
    }
    return { args: [cli], cwd: join(folder, name) };
  };
  const scaled = (many: Files, few: Files) => (folder: string) => ({
    subject: lint(folder, "many", many),
    baseline: lint(folder, "few", few),
  });
  return [
    {
      name: "CLI, 40 Python cards on one module of 400 KB",
      against: "One card on it",
      target: 2.5,
      pairs: 11,
      setUp: scaled(cardsOnOneModule(40, 2000), cardsOnOneModule(1, 2000)),
    },
    {
      name: "CLI, 1,000 Python cards on one small module",
      against: "100 of them",
      target: 11,
      pairs: 5,
      setUp: scaled(cardsOnOneModule(1000, 1), cardsOnOneModule(100, 1)),
    },
    {
      name: "CLI, a mixed repository of 850 files with 50 cards",
      against: "Reading them",
      pairs: 11,
      setUp(folder) {
        const subject = lint(folder, "samples", mixedRepository());
        return { subject, baseline: { args: ["-e", READ_ALL], cwd: subject.cwd } };
      },
    },
  ];
}
