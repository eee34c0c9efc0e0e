import { describe, expect, it } from "vitest";
import { cardsIn, fields, fixedText, marksIn, MODES, modesIn, object, programWith } from "./support.js";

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
    [`const modes = ["a/b"]; function build() { return later(); function later() { return modes; } }`, "build()"],
    [`namespace Io { export const modes = ["a/b"]; } const modes = load();`, "Io.modes"],
    [`const io = { get modes() { return ["a/b"]; } };`, "io.modes"],
    [`const type = "a";`, `[[type, "b"].join("/")]`],
    [`import dedent from "dedent";`, "[dedent`\n    a/b\n  `]"],
    [`const modes = ["a/b"];`, "(log(), JSON.parse(JSON.stringify(modes)))"],
  ])("is followed through %s", (before, modes) => {
    expect(modesIn(programWith(before, modes))).toEqual(["a/b"]);
  });

  it.each([
    ["", `[process.env.MODE ?? "a/b"]`],
    [`let modes = ["a/b"]; if (x) modes = [];`, "modes"],
    [`var modes = ["a/b"]; if (x) { var modes = []; }`, "modes"],
    [`let mode = "a/b"; [mode] = load();`, "[mode]"],
    [`const { modes = ["a/b"] } = load();`, "modes"],
    [`function modes() { if (x) return []; return ["a/b"]; }`, "modes()"],
    [`class Agent { static MODES = ["a/b"]; } Agent.MODES = [];`, "Agent.MODES"],
    [`const config = { modes: ["a/b"], ...load() };`, "config.modes"],
    [`const config = { modes: ["a/b"] }; config.modes = load();`, "config.modes"],
    [`const a = b, b = a;`, "a"],
    [`var mode = "a/b"; for (var mode of load()) {}`, "[mode]"],
    [`const mode = "a/b"; { function mode() {} var modes = [mode]; }`, "modes"],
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
    [`protected readonly modes = ["a/b"];`, ["a/b"]],
    [`modes = ["a/b"]; reset() { this.modes = load(); }`, "unknown"],
    [`@Input() modes = ["a/b"];`, "unknown"],
  ])("of the field %s", (members, expected) => {
    expect(
      modesIn(`class Agent { ${members} card() { return ${object({ defaultInputModes: "this.modes" })}; } }`),
    ).toEqual(expected);
  });

  it("that a conditional spread cannot replace stays known", () => {
    const [card] = cardsIn(`const card = {\n${fields()}  ...(beta && { version: "2" }),\n};`);
    expect(card).toMatchObject({ unknown: ["/version"], open: [] });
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
    "enrich(card);",
    "plugin.use({ card });",
    "enrich(...[modes]);",
  ])("leaves a list alone: %s", (code) => {
    expect(modesAfter(code)).toEqual(["a/b"]);
  });

  it.each([
    "modes.push(x);",
    "if (x) card.defaultInputModes.push(x);",
    "const agent = { card, add(mode) { this.card.defaultInputModes.push(mode); } };",
    "let cached; const get = () => (cached ??= card); get().defaultInputModes.push(x);",
    "class Base { constructor(to) { to.push(x); } } class Agent extends Base { constructor() { super(modes); } }",
    "class Base { add(to) { to.push(x); } } class Agent extends Base { add() { super.add(modes); } }",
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
  ])("makes a list unknown: %s", (code) => {
    expect(modesAfter(code)).toBe("unknown");
  });

  it.each([`card.defaultInputModes.push("c/d");`, `const { defaultInputModes: alias } = card; alias.push("c/d");`])(
    "is applied where it surely runs: %s",
    (code) => {
      expect(modesIn(programWith("", `["a/b"]`, code))).toEqual(["a/b", "c/d"]);
    },
  );

  it("may supply a missing field", () => {
    expect(marksIn(`const card = ${object({ version: undefined })};\ncard.version = read();`)).toEqual([]);
  });

  it("of other files may fill an empty list that is exported", () => {
    const text = programWith("export const modes = [];", "modes");
    const files = { "src/plugin.ts": `import { modes } from "./card"; modes.push(x);` };
    expect(modesIn(text)).toEqual([]);
    expect(modesIn(text, { files })).toBe("open");
  });
});

it.each([
  [`const modes = ["text"];`, "modes", true],
  [`const modes = () => ["text"];`, "modes()", true],
  [`export const modes = ["text"];`, "modes", true],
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
