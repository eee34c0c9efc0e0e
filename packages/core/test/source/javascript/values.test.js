import { describe, expect, it } from "vitest";
import { analysisOf, cardsIn, fields, fixedText, marksIn, object } from "./support.js";

const MODES = "/defaultInputModes";
const programWith = (before, modes, after = "") =>
  `${before}\nconst card = ${object({ defaultInputModes: modes })};\n${after}`;

/** The input modes, or "unknown", or "open". */
function modesIn(text, options) {
  const [{ value, unknown, open }] = cardsIn(text, options);
  if (unknown.some((pointer) => pointer.startsWith(MODES))) return "unknown";
  return open.includes(MODES) ? "open" : value.defaultInputModes;
}

describe("a value", () => {
  it.each([
    [`const modes = ["a/b"] as const;`, "[...modes]"],
    [`let modes = Object.freeze(["a/b"]);`, "modes"],
    [`const type = "a";`, "[`${type}/` + 'b']"],
    [`enum Mode { B = "a/b" }`, "[Mode.B]"],
    [`class Agent { static MODES = ["a/b"]; }`, "Agent.MODES"],
    [`const config = { io: { modes: ["a/b"] }, port: read() };`, "config.io.modes"],
    [`const { io: { modes } } = { io: { modes: ["a/b"] } };`, "modes"],
    [`function modes(type, subtype = "b") { log(type); return [type + "/" + subtype]; }`, `modes("a")`],
    [`const modes = ({ only }) => [only];`, `modes({ only: "a/b" })`],
    [`const modes = ["a/b"]; function other(modes) { modes.push("c/d"); }`, "modes"],
  ])("is followed through %s", (before, modes) => {
    expect(modesIn(programWith(before, modes))).toEqual(["a/b"]);
  });

  it.each([
    ["", `[process.env.MODE ?? "a/b"]`],
    [`let modes = ["a/b"]; if (x) modes = [];`, "modes"],
    [`var modes = ["a/b"]; { var modes = []; }`, "modes"],
    [`let mode = "a/b"; [mode] = load();`, "[mode]"],
    [`const { modes = ["a/b"] } = load();`, "modes"],
    [`function modes() { if (x) return []; return ["a/b"]; }`, "modes()"],
    [`class Agent { static MODES = ["a/b"]; } Agent.MODES = [];`, "Agent.MODES"],
    [`const config = { modes: ["a/b"], ...load() };`, "config.modes"],
    [`const config = { modes: ["a/b"] }; config.modes = load();`, "config.modes"],
    [`const a = b, b = a;`, "a"],
  ])("is unknown after %s", (before, modes) => {
    expect(modesIn(programWith(before, modes))).toBe("unknown");
  });

  it("is unknown where it is the default of a parameter", () => {
    expect(modesIn(`export const build = (modes = ["a/b"]) => (${object({ defaultInputModes: "modes" })});`)).toBe(
      "unknown",
    );
  });

  it.each([
    [`private modes = ["a/b"];`, ["a/b"]],
    [`readonly modes; constructor() { this.modes = ["a/b"]; }`, ["a/b"]],
    [`private modes = ["a/b"]; add(mode) { this.modes.push(mode); }`, "open"],
    [`protected readonly modes = ["a/b"];`, "unknown"],
    [`modes = ["a/b"];`, "unknown"],
  ])("of the field %s", (members, expected) => {
    expect(
      modesIn(`class Agent { ${members} card() { return ${object({ defaultInputModes: "this.modes" })}; } }`),
    ).toEqual(expected);
  });

  it("that a conditional spread cannot replace stays known", () => {
    const [card] = cardsIn(`const card = {\n${fields()}  ...(beta && { version: "2" }),\n};`);
    expect(card).toMatchObject({ unknown: ["/version"], open: [""] });
  });
});

describe("later code", () => {
  const modesAfter = (code) => modesIn(programWith(`const modes = ["a/b"];`, "modes", code));

  it.each([
    "export default card;",
    "app.get('/', (req, res) => res.json(card));",
    "console.log(JSON.stringify(card), modes.join(), modes.map((mode) => mode.length), modes.includes(x));",
    "register(card.name, modes[0], [...modes]);",
    "card.version = read();",
    "function show({ name }) { print(name); } show(card);",
    "class Server { constructor(private card) {} get(res) { res.send(this.card); } } new Server(card);",
    "ctx.body = card;",
  ])("leaves a list alone: %s", (code) => {
    expect(modesAfter(code)).toEqual(["a/b"]);
  });

  it.each([
    "modes.push(x);",
    "card.defaultInputModes.push(x);",
    "const { defaultInputModes: alias } = card; alias.push(x);",
    "const copy = { ...card }; copy.defaultInputModes.push(x);",
    "function add(to) { to.defaultInputModes.push(x); } add(card);",
    "const get = () => card; get().defaultInputModes.push(x);",
    "for (const each of [card]) each.defaultInputModes.push(x);",
    "[card].forEach((each) => each.defaultInputModes.push(x));",
    "const all = new Map(); all.set('a', card); all.get('a').defaultInputModes.push(x);",
    "const all = {}; all[id] = card; Object.values(all).forEach((each) => each.defaultInputModes.push(x));",
  ])("opens a list: %s", (code) => {
    expect(modesAfter(code)).toBe("open");
  });

  it.each([
    "modes[0] = x;",
    "modes.splice(0, 1);",
    "card.defaultInputModes = x;",
    "card[key] = x;",
    "Object.assign(card, overrides);",
    "enrich(card);",
    "plugin.use({ card });",
    "enrich(...[modes]);",
  ])("makes a list unknown: %s", (code) => {
    expect(modesAfter(code)).toBe("unknown");
  });

  it("may supply a missing field", () => {
    expect(marksIn(`const card = ${object({ version: undefined })};\ncard.version = read();`)).toEqual([]);
  });

  it("of other files may fill an empty list that is exported", () => {
    expect(modesIn(programWith("export const modes = [];", "modes"))).toBe("open");
  });
});

describe("an import", () => {
  const ESM = `export const modes = ["a/b"];`;
  const tsconfig = (compilerOptions) => `// A comment\n${JSON.stringify({ compilerOptions })}`;

  it.each([
    [`import { modes } from "./io.js";`, { "src/io.ts": ESM }],
    [`import { modes } from "../io";`, { "io/index.ts": `export * from "./modes.mjs";`, "io/modes.mts": ESM }],
    [
      `import { all as modes } from "./io";`,
      { "src/io.ts": `export { default as all } from "./all";`, "src/all.js": `export default ["a/b"];` },
    ],
    [`import * as io from "./io"; const modes = io.modes;`, { "src/io.tsx": ESM }],
    [`const { modes } = require("./io");`, { "src/io.js": `const modes = ["a/b"]; module.exports = { modes };` }],
    [`const modes = require("./io.cjs").modes;`, { "src/io.cjs": `exports.modes = ["a/b"];` }],
    [`import io from "./io.json"; const { modes } = io;`, { "src/io.json": `{ "modes": ["a/b"] }` }],
    [
      `import { list } from "./io"; const modes = list("a/b");`,
      { "src/io.ts": `export function list(mode) { return [mode]; }` },
    ],
    [
      `import { modes } from "@/io";`,
      { "src/io.ts": ESM, "tsconfig.json": tsconfig({ paths: { "@/*": ["./src/*"] } }) },
    ],
    [
      `import { modes } from "io";`,
      { "src/io.ts": ESM, "tsconfig.json": `{ "extends": "./base" }`, "base.json": tsconfig({ baseUrl: "src" }) },
    ],
  ])("is followed: %s", (before, files) => {
    expect(modesIn(programWith(before, "modes"), { files })).toEqual(["a/b"]);
  });

  it.each([
    ["a package", "io", { "node_modules/io/index.js": ESM }],
    ["a file outside the repository", "../../io", { "../io.ts": ESM }],
    ["a broken file", "./io", { "src/io.ts": `${ESM} {` }],
    ["a circle", "./io", { "src/io.ts": `export * from "./back";`, "src/back.ts": `export { modes } from "./io";` }],
  ])("of %s is unknown", (_, source, files) => {
    expect(modesIn(programWith(`import { modes } from "${source}";`, "modes"), { files })).toBe("unknown");
  });

  it("may be changed by the file that imports it", () => {
    const files = { "src/io.ts": `export * from "./modes";`, "src/modes.ts": ESM };
    expect(modesIn(programWith(`import { modes } from "./io";`, "modes", "modes.push(x);"), { files })).toBe("open");
  });

  it("has its findings where it is written, and no fix", () => {
    const text = programWith(`import { modes } from "./io";`, "modes");
    const files = { "src/io.ts": `export const modes = ["text"];` };
    expect(marksIn(text, { files })).toEqual([`src/io.ts media-type "text"`]);
    expect(fixedText(text, { files })).toBe(text);
    expect(analysisOf(text, { files }).imports).toEqual(["src/io.ts"]);
  });
});

it.each([
  [`const modes = ["text"];`, "modes", true],
  [`const modes = () => ["text"];`, "modes()", true],
  [`export const modes = ["text"];`, "modes", false],
  [`const modes = ["text"]; accepts = (mode) => modes.includes(mode);`, "[...modes]", false],
  [`const mode = "text"; const label = \`\${mode} only\`;`, "[mode]", false],
  [`const modes = () => ["text"]; console.log(modes());`, "modes()", false],
])("fixes a constant only where nothing else reads it: %s", (before, modes, isFixed) => {
  const text = programWith(before, modes);
  expect(marksIn(text)).toEqual([`media-type "text"`]);
  expect(fixedText(text)).toBe(isFixed ? text.replace(`"text"`, `"text/plain"`) : text);
});

describe("code past the reader's limits", () => {
  const lines = (count, line) =>
    Array.from({ length: count }, (_, index) => line(`a${index + 1}`, `a${index}`)).join("\n");

  it.each([
    [
      "a list that doubles",
      `const a0 = ["a/b"];\n${lines(50, (name, last) => `const ${name} = [...${last}, ...${last}];`)}`,
      "a50",
    ],
    [
      "a string that doubles",
      `const a0 = "a/b";\n${lines(50, (name, last) => `const ${name} = ${last} + ${last};`)}`,
      "[a50]",
    ],
    [
      "a long chain of names",
      `const a0 = ["a/b"];\n${lines(2000, (name, last) => `const ${name} = ${last};`)}`,
      "a2000",
    ],
    ["a function that calls itself", "const again = () => [again(), again()];", "again()"],
    ["deep nesting", "", "[".repeat(100) + "]".repeat(100)],
    ["a long chain of calls", "", `start${".next()".repeat(10_000)}`],
  ])("is not taken for known: %s", (_, before, modes) => {
    const [{ unknown, open }] = cardsIn(programWith(before, modes));
    expect([...unknown, ...open].some((pointer) => pointer.startsWith(MODES))).toBe(true);
  });

  it("is refused where it overflows the parser", () => {
    expect(marksIn(programWith("", "[".repeat(50_000) + "]".repeat(50_000))).join()).toMatch(/^valid-source/);
  });
});
