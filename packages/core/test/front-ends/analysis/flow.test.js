// Ways in which a value travels that only some languages or frameworks have.
import { describe, expect, test } from "vitest";
import { findingsOf, fixedFiles, rulesOf } from "./support.js";

const TOKEN = `ghp_${"8Kq3ZxW1mV7nB2cD5fG9hJ4kL6pR0sT3uYeA"}`;

const dict = ({ url = '"https://tides.example.com/a2a"', modes = '["text/plain"]', examples = '["When?"]' } = {}) => `{
  "name": "Tide Agent", "description": "Gives tide times.", "version": "1.0.0", "capabilities": {},
  "supportedInterfaces": [{"url": ${url}, "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
  "defaultInputModes": ${modes}, "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "tides", "name": "Tides", "description": "Lists high water.", "tags": ["sea"], "examples": ${examples}}],
}`;

describe("code that gets the card in a roundabout way", () => {
  const card = dict({ modes: '["text"]' });
  const python = (code) => `from fastapi import Depends, FastAPI\napp = FastAPI()\ncard = ${card}\n${code}\n`;
  const PROGRAMS = {
    "the application's state": (field) => ({
      "main.py": python("app.state.card = card"),
      "reader.py": `def handle(request):\n    return "text" in request.app.state.card["${field}"]`,
    }),
    "Express's locals": (field) => ({
      "main.ts": `import express from "express";\nconst app = express();\nconst card = ${card};\napp.locals.card = card;`,
      "reader.ts": `export const handle = (req) => req.app.locals.card.${field}.includes("text");`,
    }),
    "a dependency": (field) => ({
      "main.py": python("def get_card():\n    return card"),
      "reader.py": `from fastapi import Depends\nfrom main import get_card
def handle(given=Depends(get_card)):\n    return "text" in given["${field}"]`,
    }),
    "an annotated dependency": (field) => ({
      "main.py": python("def get_card():\n    return card"),
      "reader.py": `from typing import Annotated\nfrom fastapi import Depends\nfrom main import get_card
Card = Annotated[dict, Depends(get_card)]\ndef handle(given: Card):\n    return "text" in given.get("${field}")`,
    }),
    "the SDK's server": (field) => ({
      "main.py": python(
        "from a2a.server.apps import A2AFastAPIApplication\nserver = A2AFastAPIApplication(agent_card=card)",
      ),
      "reader.py": `from main import server\nok = "text" in server.agent_card["${field}"]`,
    }),
    "a module as a value": (field) => ({
      "main.py": python(""),
      "reader.py": `import main\nfor module in [main]:\n    ok = "text" in module.card["${field}"]`,
    }),
    "an import by name": (field) => ({
      "main.py": python(""),
      "reader.py": `import importlib\nok = "text" in importlib.import_module("main").card["${field}"]`,
    }),
    "all of a module's exports": (field) => ({
      "main.ts": `export const card = ${card};`,
      "reader.ts": `import * as all from "./main.js";\nfor (const each of Object.values(all)) each.${field}.includes("text");`,
    }),
    "a dynamic import": (field) => ({
      "main.ts": `export const card = ${card};`,
      "reader.ts": `import("./main.js").then(({ card }) => card.${field}.includes("text"));`,
    }),
    "its own JSON": (field) => ({
      "main.py": python("import json\nbody = json.dumps(card)"),
      "reader.py": `import json\nfrom main import body\nok = "text" in json.loads(body)["${field}"]`,
    }),
    "a thread": (field) => ({
      "main.py": python(""),
      "reader.py": `from threading import Thread\nfrom main import card
def check(given):\n    return "text" in given["${field}"]\nThread(target=check, args=(card,))`,
    }),
    "a queue": (field) => ({
      "main.py": python("import queue\ncards = queue.Queue()\ncards.put(card)"),
      "reader.py": `from main import cards\nok = "text" in cards.get().get("${field}")`,
    }),
    "an event": (field) => ({
      "main.ts": `import bus from "bus";\nconst card = ${card};\nbus.emit("ready", card);`,
      "reader.ts": `import bus from "bus";\nbus.on("ready", ({ ${field} }) => ${field}.includes("text"));`,
    }),
    "a match statement": (field) => ({
      "main.py": python(""),
      "reader.py": `from main import card\nmatch card["${field}"]:\n    case ["text"]:\n        pass`,
    }),
    "a switch": (field) => ({
      "main.ts": `export const card = ${card};`,
      "reader.ts": `import { card } from "./main.js";\nswitch (card.${field}[0]) {\n  case "text":\n}`,
    }),
  };

  describe.each(Object.entries(PROGRAMS))("through %s", (_, program) => {
    test("holds back a fix of what it reads", () => {
      const files = program("defaultInputModes");
      expect(findingsOf(files)).toMatchObject([
        { heldBack: { explanation: expect.stringMatching(/reader\.\w+:\d/i) } },
      ]);
      expect(fixedFiles(files)).toEqual(files);
    });

    test("holds back no fix of another field", () => {
      expect(findingsOf(fixedFiles(program("defaultOutputModes")))).toEqual([]);
    });
  });
});

describe("a secret is found in", () => {
  const url = `"https://tides.example.com/?token=${TOKEN}"`;
  const python = (values, before = "") => ({
    "cards.py": `import os, urllib.parse\n${before}\ncard = ${dict(values)}`,
  });
  const script = (values, before = "") => ({ "cards.ts": `${before}\nexport const card = ${dict(values)};` });

  test.each([
    ["joined items", python({ url: `"".join([os.getcwd(), ${url}])` })],
    ["items that JavaScript joins", script({ url: `[${url}, ""].join("")` })],
    ["a string that is replaced in", python({ url: `${url}.replace("tides", os.getcwd())` })],
    ["a constant that is formatted", python({ url: "URL.format(os.getcwd())" }, `URL = ${url}`)],
    ["the base of an address", python({ url: `urllib.parse.urljoin(${url}, "a2a")` })],
    ["a URL object", script({ url: `new URL(${url}).href` })],
    ["a member of either of two objects", script({ url: `(process.pid ? { url: ${url} } : { url: "" }).url` })],
    [
      "an item that a branch adds",
      python({ examples: "shown" }, `shown = []\nif os.getpid(): shown.append("Use ${TOKEN}")`),
    ],
    ["the items of a comprehension", python({ examples: `[f"Use ${TOKEN} in {port}" for port in os.listdir()]` })],
    ["one of two spread lists", script({ examples: `["When?", ...(process.pid ? ["Use ${TOKEN}"] : [])]` })],
  ])("%s", (_, files) => {
    const findings = findingsOf(files);
    expect(findings.map(({ rule }) => rule)).toEqual(["no-secrets"]);
    expect(JSON.stringify(findings)).not.toContain(TOKEN);
  });

  test("no argument of a call that may only use it", () => {
    expect(rulesOf(python({ url: `registry.find(token="${TOKEN}")` }, "import registry"))).toEqual([]);
  });
});

describe("a name that is assigned again", () => {
  const [plain, secure] = ['"http://tides.harbour.dev/a2a"', '"https://tides.example.com/a2a"'];
  const card = (name) => `${name} = ${dict({ url: "url" }).replaceAll("\n", "")}`;
  const linesOf = (code) => findingsOf({ "cards.py": code }).map(({ rule, line }) => `${rule} ${line}`);

  test("has its last value in straight-line code", () => {
    expect(linesOf(`url = ${plain}\n${card("first")}\nurl = ${secure}\n${card("second")}`)).toEqual([
      "require-https 1",
    ]);
    expect(linesOf(`url = ${secure}\nurl = ${plain}\nif input():\n    ${card("card")}`)).toEqual(["require-https 2"]);
  });

  test("may build on its earlier value", () => {
    expect(linesOf(`url = "http://tides.harbour.dev"\nurl += "/a2a"\n${card("card")}`)).toHaveLength(1);
  });

  test.each([
    ["a loop", `url = ${plain}\nwhile input():\n    ${card("card")}\n    url = ${secure}`],
    ["a function", `def move():\n    global url\n    url = ${secure}\nurl = ${plain}\nmove()\n${card("card")}`],
    [
      "a later line, before the call",
      `url = ${plain}\ndef make():\n    ${card("card")}\n    return card\nurl = ${secure}`,
    ],
  ])("is unknown where %s may assign it", (_, code) => expect(linesOf(code)).toEqual([]));
});

describe("a setting that is handed from file to file", () => {
  const chainOf = (padding) => ({
    "step0.py": `def step0(url):\n    return ${dict({ url: "url", modes: '["json"]' })}`,
    ...Object.fromEntries(
      [1, 2, 3, 4, 5].map((n) => [
        `step${n}.py`,
        `from step${n - 1} import step${n - 1}\n#${" ".repeat(padding)}\ndef step${n}(url):\n    step${n - 1}(url)`,
      ]),
    ),
    "main.py": 'from step5 import step5\nstep5("http://tides.harbour.dev/a2a")',
  });

  test("is known", () => expect(rulesOf(chainOf(0)).sort()).toEqual(["media-type", "require-https"]));

  test("is unknown where those are too large to parse, and the rest of the card is checked", () => {
    expect(rulesOf(chainOf(200_000))).toEqual(["media-type"]);
  });
});
