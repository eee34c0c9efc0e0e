// Which values of a program are cards, and under which file each is listed.
import { describe, expect, test } from "vitest";
import { analysesOf, cardPathsOf, findingsOf, fixedFiles, rulesOf } from "./support.js";

const FIELDS = `"name": "Tide Agent", "description": "Gives tide times.", "version": "1.0.0", "capabilities": {},
  "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "tides", "name": "Tide times", "description": "Lists high water.", "tags": ["sea"]}]`;
const at = (url) => `"supportedInterfaces": [{"url": ${url}, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}]`;
const PLAIN = '"http://tides.harbour.dev"';
const CARD = `{${FIELDS}, ${at(PLAIN)}}`;
const KEYWORDS = `name="Tide Agent", description="Gives tide times.", version="1.0.0", capabilities={}, skills=[], url=${PLAIN},
  default_input_modes=["text/plain"], default_output_modes=["text/plain"]`;
const SDK = "from a2a.types import AgentCard\n";
const THIN = '{"name": "Tides", "url": "https://tides.example.com"}';
const PATH = '"/.well-known/agent-card.json"';

describe("a card is seen in", () => {
  test.each([
    ["a subclass", `${SDK}class Tides(AgentCard): pass\ncard = Tides(${KEYWORDS})`],
    ["a subclass's constructor", `${SDK}class Tides(AgentCard):\n  def __init__(self): super().__init__(${KEYWORDS})`],
    [
      "a helper that passes keywords on",
      `${SDK}def make(**fields): return AgentCard(**fields)\ncard = make(${KEYWORDS})\nother = make(**load())`,
    ],
    [
      "a copy",
      `${SDK}base = AgentCard(${KEYWORDS.replace(PLAIN, "url")})\ncard = base.model_copy(update={"url": ${PLAIN}})`,
    ],
    [
      "an import with a stand-in",
      `try:\n  ${SDK}except ImportError:\n  class AgentCard: pass\ncard = AgentCard(${KEYWORDS})`,
    ],
  ])("%s", (_, text) => expect(rulesOf({ "a.py": text })).toEqual(["require-https"]));
});

describe("being served makes a card of", () => {
  test.each([
    [
      "a decorated handler's result",
      { "a.py": `@app.get(${PATH})\ndef card():\n  if down: return {"error": "down"}\n  return ${THIN}` },
    ],
    [
      "a response",
      {
        "a.py": `from flask import jsonify\nPATH = ${PATH}\nCARD_PATH = PATH\n@app.route(CARD_PATH)\ndef card(): return jsonify(${THIN}), 200`,
      },
    ],
    [
      "an own class",
      {
        "a.py": `from pydantic import BaseModel\nclass Info(BaseModel):\n  name: str\n  url: str\n@app.get(${PATH})\ndef card(): return Info(**${THIN})`,
      },
    ],
    ["what a callback sends", { "a.js": `app.get(${PATH}, (request, response) => { response.json(${THIN}); });` }],
    [
      "what a branch sends",
      {
        "a.js": `createServer((q, s) => { if (q.url === ${PATH}) s.end(JSON.stringify(${THIN})); else s.end(JSON.stringify({ name: "home" })); });`,
      },
    ],
    [
      "the answer of a route's file",
      { "app/.well-known/agent-card.json/route.ts": `export const GET = () => Response.json(${THIN});` },
    ],
    [
      "the answer of a route's file, and not of its helpers",
      {
        "app/.well-known/agent-card.json/route.ts": `const skill = () => ({ id: "a", name: "A", tags: [] });
          export const GET = () => Response.json({ ...${THIN}, skills: [skill()] });`,
      },
    ],
    [
      "a route under a prefix",
      {
        "a.py": `routes = APIRouter(prefix="/.well-known")\n@routes.get("/agent-card.json")\ndef card(): return ${THIN}`,
      },
    ],
    ["a route under an unknown path", { "a.js": `app.get(base + ${PATH}, (c) => c.json(${THIN}));` }],
    [
      "a route at the SDK's constant",
      {
        "a.py": `from a2a.utils import AGENT_CARD_WELL_KNOWN_PATH\n@app.get(AGENT_CARD_WELL_KNOWN_PATH)\ndef card(): return ${THIN}`,
      },
    ],
    ["a chained route", { "a.js": `app.route(${PATH}).get((q, s) => s.json(${THIN}));` }],
    ["a wrapped handler", { "a.js": `app.get(${PATH}, guarded((q, s) => { s.json(${THIN}); }));` }],
    [
      "one entry in a table of routes",
      { "a.js": `serve({ "/": () => Response.json({ name: "home" }), ${PATH}: () => Response.json(${THIN}) });` },
    ],
    [
      "another file's handler",
      {
        "a.js": `import { show } from "./b.js";\napp.get(${PATH}, show);`,
        "b.js": `export const show = (q, s) => s.json(${THIN});`,
      },
    ],
  ])("%s", (_, files) => {
    expect(cardPathsOf(files)).toEqual(Object.keys(files).slice(0, 1));
    expect(rulesOf(files)).toContain("required-fields");
  });
});

describe("a card that is served and cannot be read", () => {
  const served = (code, before = "") => ({
    "a.py": `from a2a.server.routes import create_agent_card_routes\nimport catalogue, json\n${SDK}${before}\ncreate_agent_card_routes(${code})`,
  });

  test.each([
    served("catalogue.fetch()"),
    served("AgentCard(**catalogue.fetch())"),
    { "a.js": `app.get(${PATH}, async (q, s) => s.json(await db.find(q.host)));` },
    { "a.js": `app.get(${PATH}, async (q, s) => { try { s.json(await db.load()); } catch { s.end(); } });` },
    { "a.js": `app.get(${PATH}, (c) => c.json(JSON.parse(process.env.CARD)));` },
  ])("is a warning (%#)", (files) => expect(rulesOf(files)).toEqual(["unchecked-card"]));

  test.each([
    ["comes from a JSON file", served("card", 'card = AgentCard(**json.load(open("card.json")))')],
    [
      "is a parameter of a library",
      {
        "a.py":
          "from a2a.server.routes import create_agent_card_routes\ndef app(card): return create_agent_card_routes(card)",
      },
    ],
    ["is fetched by a client", { "a.js": `useQuery(base + ${PATH}, (url) => fetch(url));` }],
    [
      "answers another method",
      { "app/.well-known/agent-card.json/route.ts": "export function OPTIONS() { return preflight(); }" },
    ],
    [
      "is let through by a middleware",
      { "a.py": `async def check(request, go):\n  if request.path in [${PATH}]: return await go(request)` },
    ],
  ])("is none where it %s", (_, files) => expect(rulesOf(files)).toEqual([]));

  test("is none where installed code only passes a written card on", () => {
    expect(rulesOf(served("catalogue.sign(card)", `card = AgentCard(${KEYWORDS})`))).toEqual(["require-https"]);
  });
});

describe("a part is judged as the card that it becomes", () => {
  const files = {
    "base.js": `export const base = {${FIELDS.replace("text/plain", "text")}};`,
    "main.js": `import { base } from "./base.js";\nexport const card = { ...base, ${at(PLAIN)} };`,
  };

  test("under the file that writes most of it, where it can be fixed", () => {
    expect(cardPathsOf(files)).toEqual(["base.js"]);
    expect(rulesOf(files).sort()).toEqual(["media-type", "require-https"]);
    expect(rulesOf(fixedFiles(files))).toEqual(["require-https"]);
  });

  test("and rests on the file that completes it", () => {
    expect(analysesOf(files)["base.js"].listImports()).toEqual(["main.js"]);
  });
});

describe("a look-alike is no card:", () => {
  test.each([
    [
      "a client's stub",
      { "a.py": `${SDK}from a2a.client import ClientFactory\nClientFactory(c).create(AgentCard(${KEYWORDS}))` },
    ],
    [
      "a converter",
      {
        "a.py": `${SDK}def convert(card): return AgentCard(name=card.name, url=card.url, version=card.version, skills=[])`,
      },
    ],
    ["a mock by its name", { "a.ts": `export const mockAgents = [${CARD}];` }],
    [
      "what a component shows",
      { "a.tsx": `const agent = ${CARD};\nexport const Page = () => <Details agent={agent} />;` },
    ],
    ["a mock by its file", { "mock-data.ts": `export const agents = [${CARD}];` }],
    ["a page's state", { "a.js": `import { useState } from "react";\nconst [agent] = useState(${CARD});` }],
    ["an in-process descriptor", { "a.py": `card = {${FIELDS}}\nby_name = card["name"]` }],
    ["a template that does not parse", { "a.py": `{% if a2a %}\ncard = ${CARD}\n{% endif %}` }],
    ["a template that parses", { "templates/a.py": `card = {${FIELDS}, ${at('"{{ url }}"')}}` }],
  ])("%s", (_, files) => expect([cardPathsOf(files), rulesOf(files)]).toEqual([[], []]));

  test.each([
    ["views/a.py", `from host import publish\npublish(${CARD})`],
    ["store/a.tsx", `import { publish } from "host";\npublish(${CARD});`],
    ["a.py", `paystub_card = ${CARD}`],
    ["fake_news_agent.py", `card = ${CARD}`],
  ])("but %s holds one, whatever its names are like", (path, text) =>
    expect(cardPathsOf({ [path]: text })).toEqual([path]),
  );

  test("but one that is served is, whatever its name", () => {
    expect(rulesOf({ "a.ts": `const mockCard = ${CARD};\napp.get(${PATH}, (c) => c.json(mockCard));` })).toEqual([
      "require-https",
    ]);
  });
});

describe("a parameter", () => {
  const called = (...urls) => ({
    "cards.py": `def build(url): return {${FIELDS}, ${at("url")}}`,
    "main.py": `from cards import build\n${urls.map((url) => `build(${url})\n`).join("")}`,
    "tests/test_cards.py": 'from cards import build\nbuild("")',
  });

  test("is known when every caller but a test agrees", () =>
    expect(rulesOf(called(PLAIN, PLAIN))).toEqual(["require-https"]));
  test.each([[[]], [[PLAIN, "load()"]], [[PLAIN, '"https://example.com"']]])(
    "is unknown with the callers %j",
    (urls) => {
      expect(rulesOf(called(...urls))).toEqual([]);
    },
  );
});

test("where importers cannot be sought, a fix of an exported card waits", () => {
  const files = {
    "a.js": `export const card = {${FIELDS.replace("text/plain", "text")}, ${at('"https://example.com"')}};`,
  };
  expect(findingsOf(files)).toMatchObject([{ fixable: true }]);
  expect(findingsOf(files, {}, { isRemote: true })).toMatchObject([
    { fixable: false, heldBack: { reason: "unsearched" } },
  ]);
});

test("a file is read once, however many cards import it", () => {
  const cards = Array.from({ length: 5 }, (_, index) => [
    `a${index}.py`,
    `from address import URL\ncard = {${FIELDS}, ${at("URL")}}`,
  ]);
  const reads = [];
  const files = { "address.py": `URL = ${PLAIN}`, ...Object.fromEntries(cards) };
  analysesOf(files, {}, { read: (path) => (reads.push(path), files[path]) });
  expect(reads.toSorted()).toEqual(Object.keys(files).toSorted());
});
