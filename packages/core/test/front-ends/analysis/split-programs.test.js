// Generated programs keep a card, its constants, its readers and its writers in several files. They are run before and
// after a fix: what the readers see must not change, and the served card may differ only by what a fix of its JSON gives.
import { execFileSync } from "node:child_process";
import { transformSync } from "esbuild";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fixed as fixedJson } from "../../../../../test/support/findings.js";
import { lacks } from "../../../../../test/support/programs.js";
import { forAll } from "../../../../../test/support/property.js";
import { fixedFiles } from "./support.js";

/** Code that is the same in both languages. `C` is the card, and `M` the constant that holds its modes. */
const READS = [
  'C["name"]',
  'C["version"]',
  'C["defaultInputModes"][0]',
  'C["defaultOutputModes"]',
  'C["skills"][0]["tags"]',
  'C["skills"][0]["inputModes"]',
  "M",
  "M[0]",
];
const WRITES = [
  'C["version"] = "2.0.0"',
  'C["defaultOutputModes"] = ["text/html"]',
  'C["skills"][0]["name"] = "Waves"',
];
const LAYOUTS = [
  {
    fields:
      '"supportedInterfaces": [{"url": "https://a.example.com", "protocolBinding": "jsonrpc", "protocolVersion": "1.0"}]',
    reads: ['C["supportedInterfaces"][0]["protocolBinding"]'],
    writes: ['C["supportedInterfaces"][0]["url"] = "https://b.example.com"'],
  },
  {
    fields: '"protocolVersion": "0.3.0", "url": "https://a.example.com"',
    reads: ['C["url"]', 'C["protocolVersion"]'],
    writes: ['C["url"] = "https://b.example.com"'],
  },
];
const EXTRAS = [
  { fields: '"capabilities": {}', reads: [], writes: [] },
  {
    fields: '"capabilities": {"push_notifications": T}',
    reads: ['C["capabilities"]["push_notifications"]'],
    writes: ['C["capabilities"]["push_notifications"] = F'],
  },
  {
    fields: '"capabilities": {"stateTransitionHistory": T}',
    reads: ['C["capabilities"]["stateTransitionHistory"]'],
    writes: [],
  },
];

const plan = fc.tuple(fc.constantFrom(...LAYOUTS), fc.constantFrom(...EXTRAS)).chain(([layout, extra]) =>
  fc.record({
    fields: fc.constant(`${layout.fields}, ${extra.fields}`),
    isBuilt: fc.boolean(),
    isReexported: fc.boolean(),
    hasModesFile: fc.boolean(),
    config: fc.constantFrom({}, { migrateTo: "1.0" }),
    statements: fc.array(
      fc.record({
        way: fc.constantFrom("direct", "alias", "helper", "holder", "copy", "loop"),
        code: fc.constantFrom(
          ...READS.map((read) => `seen(${read})`),
          ...[...layout.reads, ...extra.reads].flatMap((read) => [`seen(${read})`, `seen(${read})`]),
          ...WRITES,
          ...layout.writes,
          ...extra.writes,
        ),
      }),
      { maxLength: 3 },
    ),
  }),
);

const literal = ({ fields }) => `{
  "name": "Tide Agent", "description": "Gives tide times.", "version": "1.0.0", ${fields},
  "defaultInputModes": MODES, "defaultOutputModes": ["text"],
  "skills": [{"id": "tides", "name": "Tides", "description": "Lists high water.", "tags": ["sea"], "inputModes": ["text"]}],
}`;

const on = (code, card) => code.replace(/\bC\b/, card).replace(/\bM\b/, "MODES");

function python(plan) {
  const ways = {
    direct: (code) => on(code, "card"),
    alias: (code, n) => `a${n} = card\n${on(code, `a${n}`)}`,
    helper: (code, n) => `from helpers import h${n}\nh${n}(card, MODES, seen)`,
    holder: (code, n) =>
      `class H${n}:\n  def __init__(self, c): self.c = c\n  def run(self): ${on(code, "self.c")}\nH${n}(card).run()`,
    copy: (code, n) => `c${n} = {**card}\n${on(code, `c${n}`)}`,
    loop: (code, n) => `for e${n} in [card]: ${on(code, `e${n}`)}`,
  };
  const source = plan.isReexported ? "agent" : "cards";
  const files = {
    "modes.py": 'MODES = ["text"]\n',
    "cards.py": `${plan.hasModesFile ? "from modes import MODES" : 'MODES = ["text"]'}\n${plan.isBuilt ? "def build(): return" : "card ="} ${literal(plan)}\n`,
    "agent.py": "from cards import *\n",
    "helpers.py": plan.statements.map(({ code }, n) => `def h${n}(c, MODES, seen): ${on(code, "c")}\n`).join(""),
    "main.py": [
      `import json\nfrom ${source} import MODES, ${plan.isBuilt ? "build\ncard = build()" : "card"}`,
      "log = []\ndef seen(value): log.append(json.dumps(value))",
      ...plan.statements.map(({ way, code }, n) => ways[way](code, n)),
      "served = json.dumps(card)\n",
    ].join("\n"),
  };
  return withConstants(files, "True", "False");
}

function javascript(plan) {
  const ways = {
    direct: (code) => on(code, "card"),
    alias: (code, n) => `const a${n} = card; ${on(code, `a${n}`)}`,
    helper: (code, n) => `helpers.h${n}(card, MODES, seen)`,
    holder: (code, n) =>
      `class H${n} { constructor(c) { this.c = c; } run() { ${on(code, "this.c")}; } }\nnew H${n}(card).run()`,
    copy: (code, n) => `const c${n} = { ...card }; ${on(code, `c${n}`)}`,
    loop: (code) => `[card].forEach((each) => { ${on(code, "each")}; })`,
  };
  const source = plan.isReexported ? "./agent.js" : "./cards.js";
  const files = {
    "modes.js": 'export const MODES = ["text"];\n',
    "cards.js": `${plan.hasModesFile ? 'import { MODES } from "./modes.js";\nexport { MODES };' : 'export const MODES = ["text"];'}\nexport const ${plan.isBuilt ? "build = () =>" : "card ="} (${literal(plan)});\n`,
    "agent.js": 'export * from "./cards.js";\n',
    "helpers.js": plan.statements
      .map(({ code }, n) => `export function h${n}(c, MODES, seen) { ${on(code, "c")}; }\n`)
      .join(""),
    "main.js": [
      `import * as helpers from "./helpers.js";\nimport { MODES, ${plan.isBuilt ? "build" : "card"} } from "${source}"`,
      plan.isBuilt ? "const card = build()" : "",
      "export const log = [];\nconst seen = (value) => log.push(JSON.stringify(value))",
      ...plan.statements.map(({ way, code }, n) => ways[way](code, n)),
      "export const served = JSON.stringify(card)",
    ].join(";\n"),
  };
  return withConstants(files, "true", "false");
}

const withConstants = (files, yes, no) =>
  Object.fromEntries(
    Object.entries(files).map(([path, text]) => [path, text.replace(/\bT\b/g, yes).replace(/\bF\b/g, no)]),
  );

const PYTHON_RUNNER = `
import json, sys, types

def run(files):
    for name in ("modes", "cards", "agent", "helpers", "main"):
        module = sys.modules[name] = types.ModuleType(name)
        exec(files[name + ".py"], module.__dict__)
    return {"log": module.log, "served": module.served}

json.dump([run(files) for files in json.load(sys.stdin)], sys.stdout)
`;

const runPython = (programs) =>
  JSON.parse(
    execFileSync("python3", ["-I", "-c", PYTHON_RUNNER], { input: JSON.stringify(programs), maxBuffer: 2 ** 28 }),
  );

const compiled = new Map();

function runJavaScript(programs) {
  return programs.map((files) => {
    const modules = {};
    for (const [path, text] of Object.entries(files)) {
      if (!compiled.has(text)) compiled.set(text, transformSync(text, { format: "cjs" }).code);
      const module = { exports: {} };
      new Function("module", "require", compiled.get(text))(module, (name) => modules[name]);
      modules[`./${path}`] = module.exports;
    }
    return modules["./main.js"];
  });
}

test.for([
  ["Python", python, runPython],
  ["JavaScript", javascript, runJavaScript],
])("a fix changes nothing that the rest of a %s program sees", ([, print, run], { skip }) => {
  skip(run === runPython && lacks("python3"));
  const cases = [];
  forAll(plan, (plan) => {
    const before = print(plan);
    cases.push({ before, after: fixedFiles(before, plan.config), config: plan.config });
  });
  const changed = cases.filter(({ before, after }) => JSON.stringify(before) !== JSON.stringify(after));
  expect(changed.length).toBeGreaterThan(cases.length * 0.8);

  const [earlier, later] = ["before", "after"].map((when) => run(changed.map((each) => each[when])));
  changed.forEach(({ after, config }, index) => {
    const program = Object.values(after).join("\n");
    expect(later[index].log, program).toEqual(earlier[index].log);
    expect(fixedJson(JSON.parse(later[index].served), config), program).toEqual(
      fixedJson(JSON.parse(earlier[index].served), config),
    );
  });
});
