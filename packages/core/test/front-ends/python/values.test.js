import { describe, expect, test } from "vitest";
import { lacks } from "../../../../../test/support/programs.js";
import { edit } from "../code/harness.js";
import { cardsIn, DICT, findingsIn, fixedText, marksIn, runPython, SDK_1 } from "./support.js";

const withVersion = (code, before = "") => `${before}\n${edit(DICT, '"1.0.0"', code)}`;
const withModes = (code, before = "", after = "") => `${before}\n${edit(DICT, '["text/plain"]', code)}${after}\n`;
const gapsIn = (text, options) => {
  const [{ unknown, open }] = cardsIn(text, options);
  return [...unknown, ...open.map((pointer) => `open ${pointer}`)];
};

describe("strings", () => {
  test.skipIf(lacks("python3"))("are read as Python reads them", () => {
    const literals = String.raw`
      'a\tb\'\"\\ \d \a\b\f\v\0\101\x41\u00e9\U0001F30A' | r'\n\'' | R"\d{{" | u"é" | f"{{x}} {N} {S}\n" | rf"\d{{{S}}}"
      | F'\{{' | "a" 'b' f"{S}" | S + "-" + S | """it's "so" """ | '' | """""" | "\N{ZERO WIDTH SPACE}\N{TAG LATIN SMALL LETTER A}"`
      .split("|")
      .map((literal) => literal.trim());
    literals.push(
      '"%s-%d%%" % (S, N)',
      '"{}{{{v}}}".format(S, v=N)',
      '", ".join(["a", S])',
      '" A/".strip().lower().removesuffix("/")',
    );
    literals.push('"""a\r\nb\rc\\\r\nd"""', '("a"  # One.\n  "b")', 'r"""a\\\nb"""');
    const programs = literals.map((literal) => `${withVersion(literal, 'N = 0x10\nS = "s"')}build = lambda: CARD`);
    expect(programs.map((program) => cardsIn(program)[0].value)).toEqual(runPython(programs));
  });

  test.each([
    'b"1"',
    'f"{S!r}"',
    'f"{S:>3}"',
    'f"{S=}"',
    'f"{other}"',
    '"\\N{SNOWMAN}"',
    '"%r" % S',
    'S if x else "1"',
  ])("%s is unknown", (code) => expect(gapsIn(withVersion(code, 'S = "s"'))).toEqual(["/version"]));
});

describe("a name", () => {
  test.each([
    ["MODES", 'MODES: Final[list[str]] = ["text"]'],
    ["MODES", 'MODES: list\nFIRST = MODES = ["text"]'],
    ["[*MODES]", 'MODES = ("text",)'],
    ['list(MODES) + ["image/png"]', 'MODES = ["text"]'],
    ["Child.MODES", 'class Agent:\n  MODES = ["text"]\nclass Child(Agent): pass'],
    ["Agent().modes", 'class Agent:\n  def __init__(self):\n    self.modes = ["text"]'],
    ["Agent().modes", 'class Agent:\n  MODE = "text"\n  @property\n  def modes(self):\n    return [self.MODE]'],
    ['modes("text")', 'def modes(first, second="image/png"):\n  """Doc."""\n  return [first, second]'],
    ["MODES", 'MODES = ["text"]\nclass Other:\n  MODES, n = x\n  for MODES in x: pass\n  from y import MODES'],
    ["Agent.MODES", 'class Agent:\n  FIRST = MODES = ["text"]'],
    ["Settings.MODES", 'class Settings(BaseSettings):\n  MODES: ClassVar = ["text"]'],
    ['list() + ["text"]', ""],
    ['SETTINGS["modes"]', 'SETTINGS = {"modes": ["text"]}'],
    ["MODES", 'MODES = ["text"]\ndef other(MODES): MODES.clear()\nnames = [MODES for MODES in x]'],
  ])("%s is followed after %j", (code, before) => {
    expect(marksIn(withModes(code, before))).toEqual(['media-type "text"']);
  });

  test.each([
    'if x: MODES = ["a/b"]',
    "for MODES in x: pass",
    "with x as (y, MODES): pass",
    "try: pass\nexcept E as MODES: pass",
    "def set():\n  global MODES\n  MODES = x",
    "[(MODES := y) for y in x]",
    "match x:\n  case {'modes': MODES}: pass",
    "from other import MODES",
    "MODES += x",
  ])("is unknown where %j binds it again", (again) => {
    expect(gapsIn(withModes("MODES", `MODES = ["text"]\n${again}`))).toEqual(["/defaultInputModes"]);
  });

  test.each([
    ["Settings().modes", 'class Settings(BaseSettings):\n  modes: list[str] = ["text"]'],
    ["Live().modes", 'class Base(BaseSettings): pass\nclass Live(Base):\n  modes: list[str] = ["text"]'],
    ["list(HANDLERS)", 'HANDLERS = {"text/plain": handle}'],
    ["modes()", 'def modes():\n  def load():\n    nonlocal M\n    M = x\n  M = ["text"]\n  return M'],
    ["Agent.MODES", 'class Agent:\n  MODES = ["text"]\nAgent.MODES = load()'],
    ["Base().get()", 'class Base:\n  MODES = ["text"]\n  def get(self): return self.MODES\nclass B(Base): MODES = x'],
    ["modes()", 'def modes():\n  if x: return y\n  return ["text"]'],
    ["modes()", '@rewrite\ndef modes(): return ["text"]'],
    ['os.getenv("MODES", ["text"])', "import os"],
  ])("%s is unknown after %j", (code, before) => {
    expect(gapsIn(withModes(code, before))).toEqual(["/defaultInputModes"]);
  });

  test("of a class is not seen in its methods, and a parameter's default is no value", () => {
    const method = edit(SDK_1, '["text/plain"]', "MODES", '"1.0.0"', "version", "(host)", "(self, version=1)");
    const text = method.replace(
      /^def [^]*/m,
      (code) => `class Agent:\n  MODES = ["text"]\n${code.replace(/^/gm, "  ")}`,
    );
    expect(gapsIn(text)).toEqual(["/version", "/defaultInputModes"]);
  });
});

describe("an import", () => {
  const path = "src/tides/web/server.py";
  const files = {
    "src/tides/__init__.py": "from . import agent\nfrom .agent import *\n",
    "src/tides/agent.py": 'MODES = ["text"]\n',
    "src/tides/broken.py": 'MODES = ["text"\n',
    "src/tides/circle.py": "from tides.web.server import MODES\nfrom .circle import *\n",
  };

  test.each([
    ["MODES", "from tides.agent import MODES"],
    ["M", "from ..agent import MODES as M"],
    ["agent.MODES", "from .. import agent"],
    ["tides.agent.MODES", "import tides.agent"],
    ["MODES", "from src.tides import MODES"],
    ["MODES", "from tides import *"],
  ])("%s is followed through %s, and not fixed", (code, statement) => {
    const text = withModes(code, statement);
    expect(marksIn(text, { path, files })).toEqual(['src/tides/agent.py media-type "text"']);
    expect(fixedText(text, { path, files })).toBe(text);
  });

  test.each([
    "from tides.broken import MODES",
    "from tides.circle import MODES",
    "from .....agent import MODES",
    "from tides.agent import MODES\nMODES.clear()",
  ])("leaves a value unknown: %s", (statement) => {
    expect(gapsIn(withModes("MODES", statement), { path, files })).toEqual(["/defaultInputModes"]);
  });
});

describe("later code", () => {
  const after = (code) => `import json, logging\nfrom fastapi.responses import JSONResponse\n${DICT}${code}\n`;

  test.each([
    "print(json.dumps(CARD), len(CARD), f'{CARD}')",
    "logger.info('%s', CARD); logging.getLogger().info(CARD)",
    "def route(): return JSONResponse(content=CARD)",
    "def show(value, *rest): print(value['name'])\nshow(CARD)",
    "from a2a.server.routes import create_agent_card_routes as serve\nserve(CARD)",
    "tidy(CARD['defaultInputModes'])",
    "send(CARD['name'], ', '.join(CARD['defaultInputModes']))",
    "for key, value in CARD.items(): print(value)",
  ])("%j changes nothing", (code) => expect(gapsIn(after(code))).toEqual([]));

  test.each([
    ["CARD['version'] = x", "/version"],
    ["CARD.update(version=x)", "/version"],
    ["CARD.setdefault('version', '2')", "/version"],
    ["CARD['capabilities'].setdefault('pushNotifications', True)", "/capabilities/pushNotifications"],
    ["CARD.pop('version')", "/version"],
    ["alias = CARD\ndel alias['version']", "/version"],
    ["served = CARD.copy()\nserved['iconUrl'] = x", "/iconUrl"],
    ["def stamp(card): card['version'] = x\nstamp(card=CARD)", "/version"],
    ["def get(): return 1, CARD\n_, card = get()\ncard['version'] = x", "/version"],
    ["class S:\n  def __init__(self, c): self.c = c\n  def run(self): self.c['version'] = x\nS(CARD)", "/version"],
    ["CARD['skills'].append(x)", "/skills/1"],
    ["if y: CARD['skills'].append(x)", "open /skills"],
    ["skills = CARD.get('skills')\nskills += x", "open /skills"],
    ["for skill in CARD['skills']: skill['id'] = x", "/skills/0/id"],
    ["CARD['skills'][0]['tags'].remove('sea')", "/skills/0/tags"],
  ])("%j leaves only %s in doubt", (code, gap) => expect(gapsIn(after(code))).toEqual([gap]));

  test("that is not seen may fill in what is missing, and leaves what is written to be checked", () => {
    const text = edit(after("complete(CARD)"), '"defaultInputModes": ["text/plain"],', "", '"1.0.0"', "1");
    expect(marksIn(text)).toEqual(["valid-types 1"]);
  });

  test("may fill a field that a protobuf message was not given", () => {
    expect(
      findingsIn(
        edit(SDK_1, "        skills=[skill],\n", "", "    return", "    card.skills.append(skill)\n    return"),
      ),
    ).toEqual([]);
  });

  test("an unknown splat may replace the keys before it", () => {
    expect(gapsIn(edit(DICT, '    "description"', '    **more,\n    "description"'))).toEqual(["/name", "open "]);
  });
});

describe("a fix", () => {
  const text = withModes("MODES", 'MODES = ["text"]');

  test("reaches a constant that only the card reads", () => {
    const files = { "main.py": "from server import CARD\nMODES = 1\n" };
    expect(fixedText(text, { files })).toBe(edit(text, '"text"', '"text/plain"'));
  });

  test.each([
    [`${text}accepts = lambda mode: mode in MODES\n`, {}],
    [text, { "main.py": "from server import (\n  MODES,\n)\nok = mode in MODES\n" }],
    [text, { "app/main.py": "import server as s\nprint(s.MODES)\n" }],
    [
      withModes("Agent.MODES", 'class Agent:\n  MODES = ["text"]'),
      { "tasks.py": "from server import Agent\ndef check(agent: Agent): return mode in agent.MODES\n" },
    ],
    [withModes("modes()", 'def modes(): return ["text"]', "check(len(modes()))"), {}],
    [withModes('["text"]', "", 'accepts = lambda mode: mode in CARD["defaultInputModes"]'), {}],
  ])("leaves alone what other code reads (%#)", (program, files) => {
    expect(marksIn(program, { files })).toEqual(['media-type "text"']);
    expect(fixedText(program, { files })).toBe(program);
  });
});

describe("limits", () => {
  const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index, index + 1)).join("\n");

  test.each([
    ["lists that double", "v60", `v0 = ["a/b"]\n${lines(60, (a, b) => `v${b} = v${a} + v${a}`)}`],
    [
      "strings that double",
      "[v28]",
      `v0 = "a/${"b".repeat(999)}"\n${lines(28, (a, b) => `v${b} = f"{v${a}}{v${a}}"`)}`,
    ],
    ["a helper that calls itself", "f(1)", "def f(x): return f(f(x))"],
    ["a circle of names", "a", "a = b.c\nb = a.c"],
    ["a long chain of names", "v5000", `v0 = x\n${lines(5000, (a, b) => `v${b} = v${a}.a()`)}`],
    ["deep brackets", `${"(".repeat(20_000)}x${")".repeat(20_000)}`, ""],
  ])("%s end in an unknown value", (_, code, before) => {
    // Once the budget is spent, the rest of the card is unknown too.
    expect(gapsIn(withModes(code, before)).join()).toMatch(/\/defaultInputModes|open $/);
  });
});
