import { describe, expect, it } from "vitest";
import { analysisOf, cardsIn, EXTENSIONS, fields, IMPORT, marksIn, object, oldObject, requiring } from "./support.js";

const layoutsIn = (text, options) =>
  cardsIn(text, options).map(({ layout, open }) => (open.includes("") ? "open" : (layout ?? "untyped")));
const OLD = oldObject();

describe("the SDK's type", () => {
  it.each([
    ["an annotation", `${IMPORT}const card: AgentCard = ${OLD};`],
    ["satisfies", `${IMPORT}export default ${OLD} satisfies AgentCard;`],
    ["a cast", `${IMPORT}const card = ${OLD} as unknown as AgentCard;`],
    ["a return type", `${IMPORT}async function build(): Promise<AgentCard> { const card = ${OLD}; return card; }`],
    ["a function type", `${IMPORT}const build: () => AgentCard = () => (${OLD});`],
    ["a field", `${IMPORT}class Agent { private card: Readonly<AgentCard> = ${OLD}; }`],
    ["a later assignment", `${IMPORT}let card: AgentCard | undefined; card = ${OLD};`],
    ["a list", `${IMPORT}const cards: AgentCard[] = [${OLD}];`],
    ["a record", `${IMPORT}const cards: Record<string, AgentCard> = { tides: ${OLD} };`],
    [
      "a member of an interface",
      `${IMPORT}interface Agent { card: AgentCard }\nconst agent: Agent = { card: ${OLD} };`,
    ],
    ["a parameter", `${IMPORT}function serve(card: AgentCard) {}\nserve(${OLD});`],
    ["another name", `import { type AgentCard as A } from "@a2a-js/sdk"; type Card = A; const card: Card = ${OLD};`],
    ["a namespace", `import * as a2a from "@a2a-js/sdk"; const card: a2a.AgentCard = ${OLD};`],
    ["a re-export", `import type { AgentCard } from "./types.js"; const card: AgentCard = ${OLD};`],
    [
      "the SDK's handler",
      `import { DefaultRequestHandler } from "@a2a-js/sdk/server"; new DefaultRequestHandler(${OLD});`,
    ],
  ])("is read from %s", (_, text) => {
    expect(layoutsIn(text, { files: { "src/types.ts": `export * from "@a2a-js/sdk";` } })).toEqual(["0.3"]);
  });

  it.each([
    `/** @type {import("@a2a-js/sdk").AgentCard} */\nexport const card = ${OLD};`,
    `/** @typedef {import("@a2a-js/sdk").AgentCard} Card */\n/** @returns {Card} */\nfunction build() { return ${OLD}; }`,
    `/** @import { AgentCard } from "@a2a-js/sdk" */\nmodule.exports = /** @type {AgentCard} */ (${OLD});`,
    `/** @typedef {import("@a2a-js/sdk").AgentCard} Card */\n/**\n * @param {string} host\n * @param {?Card} [card]\n */\nconst serve = (host, card) => {};\nserve("", ${OLD});`,
    `/** @import * as a2a from "@a2a-js/sdk" */\nexport class Agent {\n  /** @returns {Promise<a2a.AgentCard>} */\n  async card() { return ${OLD}; }\n}`,
    `/** @type {Array.<import("@a2a-js/sdk").AgentCard>} */\nlet cards;\ncards = [${OLD}];`,
    `import { DefaultRequestHandler } from "@a2a-js/sdk/server";\nclass Handler extends DefaultRequestHandler { constructor() { super(${OLD}); } }`,
    `const { agentCardHandler } = require("@a2a-js/sdk/server/express");\nconst card = ${OLD};\nagentCardHandler({ agentCardProvider: async () => card });`,
  ])("is read from JavaScript %#", (text) => {
    expect(layoutsIn(text, { path: "card.js" })).toEqual(["0.3"]);
  });

  it("is told by the import, not the name", () => {
    const files = { "src/types.ts": "export interface AgentCard { name: string }" };
    for (const source of ["./types", "another-sdk"]) {
      expect(
        layoutsIn(`import type { AgentCard } from "${source}"; const card: AgentCard = ${OLD};`, { files }),
      ).toEqual(["open"]);
    }
  });
});

it("checks only what is written in an object of the project's own type", () => {
  const card = oldObject({
    version: undefined,
    owner: `"Harbour office"`,
    defaultInputModes: undefined,
    default_input_modes: `["text"]`,
  });
  expect(
    marksIn(`interface AgentCard {}\nexport const card: AgentCard = ${card};`).filter(
      (mark) => !mark.startsWith("prefer"),
    ),
  ).toEqual([`media-type "text"`]);
});

it.each(EXTENSIONS)("finds an untyped card in a %s file", (extension) => {
  const markup = extension.endsWith("x") ? "const view = <p>{card.name}</p>;" : "";
  expect(cardsIn(`const card = ${object()};${markup}`, { path: `card${extension}` })).toMatchObject([
    { name: "card", layout: undefined, unknown: [], open: [] },
  ]);
});

it.each([
  [
    "a schema",
    `const schema = z.object({ name: z.string(), skills: z.array(skill), capabilities: z.any(), url: z.string() });`,
  ],
  [
    "a mapper",
    `const row = (a) => ({ name: a.name, url: a.url, skills: a.skills, capabilities: a.capabilities, isUp: true });`,
  ],
  ["an empty form", `useState(${object({ name: `""` })});`],
  ["a log line", `console.log("Serving", ${object()});`],
  [
    "settings",
    `interface Settings {}\nconst agent: Settings = { name: "Tides", url: "/", skills: [], capabilities: {} };`,
  ],
  ["a stub", `${IMPORT}const card = { name: "Tides", url } as AgentCard;`],
  ["a fetched card", `${IMPORT}const card: AgentCard = { ...(await fetchCard()), url };`],
  ["a comment", `/* const card = ${object()} */`],
])("takes %s for no card", (_, text) => {
  expect(cardsIn(text)).toEqual([]);
});

it("checks a part with the card that it is spread into", () => {
  const text = `const base = ${object({ version: undefined })};\nexport const card = { ...base, version: "1.0.0" };`;
  expect(cardsIn(text)).toMatchObject([{ name: "card", unknown: [], open: [] }]);
  expect(marksIn(text)).toEqual([]);
});

describe("a file that does not parse", () => {
  const rulesIn = (text, options) => analysisOf(text, options).findings.map(({ rule }) => rule);

  it.each([`const card = {\n${fields()}`, `const card = ${object()} const other = 1;`])(
    "is an error where it holds a card",
    (text) => {
      expect(rulesIn(text)).toEqual(["valid-source"]);
    },
  );

  it.each([
    `@Injectable() export class A { constructor(@Inject(B) private b: B) {} @state() accessor c = <number>d; }`,
    `import data from "./data.json" with { type: "json" };\nawait using lock = open();`,
    `#!/usr/bin/env node\nlet twice; let twice;\nif (done) return;`,
  ])("is not one that only a compiler's settings refuse %#", (code) => {
    expect(rulesIn(`${code}\nconst card = ${object()};`)).toEqual([]);
  });
});

describe("the project's SDK", () => {
  const typed = (code) => `${IMPORT}export const card: AgentCard = ${code};`;
  const sdkMarksIn = (code, files) => marksIn(typed(code), { files }).filter((mark) => !mark.startsWith("prefer"));

  it.each([
    ["^0.3.5", OLD, []],
    [">=0.3.0", OLD, ["sdk-version url"]],
    ["latest", OLD, ["sdk-version url"]],
    ["^1.0.0", OLD, ["sdk-usage url"]],
    ["^0.2.4", oldObject({ protocolVersion: undefined }), []],
    ["^0.3.5", object(), ["sdk-usage supportedInterfaces"]],
    [">=0.3.0", object(), []],
  ])("is compared with the card under %s", (range, code, marks) => {
    expect(sdkMarksIn(code, requiring(range))).toEqual(marks);
  });

  it("reads the `$case` forms and the empty strings of 1.x", () => {
    const flows = `{ flow: { $case: "clientCredentials", value: { tokenUrl: "https://example.com/t", refreshUrl: "", scopes: {} } } }`;
    const securitySchemes = `{ login: { scheme: { $case: "oauth2SecurityScheme", value: { description: "", flows: ${flows} } } } }`;
    expect(cardsIn(typed(object({ securitySchemes })))[0].value.securitySchemes).toEqual({
      login: {
        oauth2SecurityScheme: { flows: { clientCredentials: { tokenUrl: "https://example.com/t", scopes: {} } } },
      },
    });
  });

  it("reads the argument of fromJSON as the wire form, in snake_case too", () => {
    const card = object({ defaultInputModes: undefined, default_input_modes: `["text"]` });
    expect(marksIn(`import { AgentCard } from "@a2a-js/sdk";\nAgentCard.fromJSON(${card});`)).toEqual([
      `media-type "text"`,
    ]);
  });
});

describe("a thin object is a card where a route serves it", () => {
  const PATH = `"/.well-known/agent-card.json"`;
  const THIN = `{ name: "Tides", description: "Lists tides.", version: "1" }`;

  it.each([
    ["Express", `app.get(${PATH}, (req, res) => { res.status(200).json(${THIN}); });`],
    ["Fastify", `app.get(${PATH}, async () => (${THIN}));`],
    ["Fastify's reply", `app.route({ method: "GET", url: ${PATH}, handler(_, reply) { reply.send(${THIN}); } });`],
    ["Hono", `app.get(${PATH}, (c) => c.json(${THIN}));`],
    ["Koa", `router.get(${PATH}, (ctx) => { ctx.body = ${THIN}; });`],
    ["Nest", `class Cards { @Get(${PATH}) card() { return ${THIN}; } }`],
    ["node:http", `createServer((req, res) => { if (req.url === ${PATH}) res.end(JSON.stringify(${THIN})); });`],
    ["a worker", `switch (path) { case ${PATH}: return new Response(JSON.stringify(${THIN})); }`],
    ["Next", `export const GET = () => NextResponse.json(${THIN});`, "app/.well-known/agent-card.json/route.ts"],
  ])("in %s", (_, text, path = "server.ts") => {
    expect(cardsIn(text, { path })).toMatchObject([{ value: { name: "Tides" }, open: [] }]);
  });
});
