// Each program runs on the real SDK 1.x, on loopback.
import { once } from "node:events";
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { AgentCard } from "@a2a-js/sdk";
import { transformSync } from "esbuild";
import express from "express";
import { describe, expect, it } from "vitest";
import { applyTextEdits } from "../../../src/edit/text-edits.ts";
import { edit } from "../code/harness.js";
import { typeErrors } from "./compiler.js";
import { findingsIn, fixedText, IMPORT, marksIn, object, oldObject, requiring } from "./support.js";

const options = { files: requiring("^1.3.0") };
const PATH = "/.well-known/agent-card.json";
const HEAD = `import { DefaultRequestHandler, InMemoryTaskStore, type AgentExecutor } from "@a2a-js/sdk/server";
import { agentCardHandler } from "@a2a-js/sdk/server/express";
declare const app: { use(path: string, handler: unknown): void; get(path: string, handler: (request: unknown, response: any) => void): void };
const executor = {} as AgentExecutor;
`;
const OLD = oldObject({
  securitySchemes: `{ token: { type: "http", scheme: "Bearer" } }`,
  security: "[{ token: [] }]",
});
const OLD_CARD = `${IMPORT}const card: AgentCard = ${OLD};\n`;
const HANDLER = "const handler = new DefaultRequestHandler(card, new InMemoryTaskStore(), executor);\n";
const mount = (settings) => `app.use("${PATH}", agentCardHandler({ ${settings} }));\n`;

const SERVERS = [
  HANDLER + mount("agentCardProvider: handler"),
  HANDLER + mount("agentCardProvider: () => handler.getAgentCard()"),
  mount("agentCardProvider: async () => card"),
  mount("agentCardProvider: () => Promise.resolve(card)"),
  `const agentCardProvider = async () => card;\n${mount("agentCardProvider")}`,
  `app.get("${PATH}", (_, response) => { response.json(card); });\n`,
];

/** Runs one of these tests' own programs, and asks it for its card. */
async function ask(program, version) {
  const app = express();
  const { code } = transformSync(program, { loader: "ts", format: "cjs" });
  compileFunction(code, ["app", "require", "module"])(app, createRequire(import.meta.url), {});
  const server = app.listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    const response = await fetch(`http://127.0.0.1:${server.address().port}${PATH}`, {
      headers: { "A2A-Version": version },
    });
    return { status: response.status, body: await response.json() };
  } finally {
    server.close();
  }
}

const schemeSeenIn = async (program) =>
  AgentCard.fromJSON((await ask(program, "1.0")).body).securitySchemes.token.scheme?.value.scheme;

const NEW_CARD = fixedText(OLD_CARD, options);

describe.each(SERVERS)("%j", (server) => {
  it("loses the schemes of a 1.x card until it is fixed", async () => {
    const program = HEAD + NEW_CARD + server;
    expect(await schemeSeenIn(program)).toBeUndefined();
    expect(findingsIn(program, options)).toMatchObject([{ rule: "sdk-usage", severity: "error" }]);
    expect(await schemeSeenIn(fixedText(program, options))).toBe("Bearer");
  });

  it("keeps the schemes of a card that is migrated", async () => {
    const { fix } = findingsIn(HEAD + OLD_CARD + server, options).find(({ rule }) => rule === "sdk-usage");
    const program = applyTextEdits(HEAD + OLD_CARD + server, [fix]);
    expect(await schemeSeenIn(program)).toBe("Bearer");
    expect(findingsIn(program, options)).toEqual([]);
  });

  it("is fine for a card without schemes", () => {
    expect(findingsIn(`${HEAD}${IMPORT}const card: AgentCard = ${object()};\n${server}`, options)).toEqual([]);
  });

  it("holds the migration back from another file", () => {
    const files = { ...options.files, "src/main.ts": `import { card } from "./card";\n${HEAD}${server}` };
    const { heldBack } = findingsIn(`${OLD_CARD}export { card };`, { files }).find(({ rule }) => rule === "sdk-usage");
    expect(heldBack.explanation).toContain("src/main.ts:");
    expect(marksIn(`${NEW_CARD}export { card };`, { files })).toEqual([
      expect.stringMatching(/^src\/main.ts sdk-usage/),
    ]);
  });
});

it("writes code that compiles, however the type is imported", () => {
  const heads = ["{ type AgentCard }", "{ AgentCard }", "type { AgentSkill, AgentCard, TransportProtocol }"];
  const programs = [
    ...SERVERS.map((server) => OLD_CARD + server),
    ...heads.map((names) => edit(OLD_CARD, "type { AgentCard }", names) + SERVERS[0]),
  ];
  expect(
    typeErrors(
      programs.map((text) => fixedText(HEAD + text, options)),
      "@a2a-js/sdk",
    ),
  ).toEqual([]);
});

it("converts the card in CommonJS", async () => {
  const text = `const { agentCardHandler } = require("@a2a-js/sdk/server/express");\nconst card = ${OLD};\n${SERVERS[2]}`;
  const program = fixedText(text, { ...options, path: "server.cjs" });
  expect(program).toMatch(/^const \{ AgentCard \} = require/);
  expect(await schemeSeenIn(program)).toBe("Bearer");
});

it("reports a card that fromJSON makes", async () => {
  const card = object({
    securitySchemes: `{ token: { httpAuthSecurityScheme: { scheme: "Bearer" } } }`,
    securityRequirements: "[{ schemes: { token: { list: [] } } }]",
  });
  const program = `${HEAD}import { AgentCard } from "@a2a-js/sdk";\nconst card = AgentCard.fromJSON(${card});\n${SERVERS[0]}`;
  expect(await schemeSeenIn(program)).toBeUndefined();
  expect(marksIn(program, options)).toEqual(["sdk-usage handler"]);
});

it("converts nothing for a handler that serves v0.3 too, which needs the card as it is", async () => {
  const dual = fixedText(OLD_CARD, { ...options, config: { target: "dual" } });
  const withCompat = (program) =>
    edit(program, "agentCardHandler({", "agentCardHandler({ legacyCompat: { enabled: true },");
  const program = HEAD + dual + SERVERS[0];
  const [asItIs, converted] = [program, fixedText(program, options)].map(withCompat);
  expect((await ask(asItIs, "0.3")).status).toBe(200);
  expect(findingsIn(asItIs, options)).toMatchObject([{ kind: "caseFormBesideLegacy", fixable: false }]);
  expect((await ask(converted, "0.3")).status).toBe(500);
  expect(findingsIn(converted, options)).toMatchObject([{ kind: "wireFormToLegacy" }]);
});

it("leaves the extended card alone, which the SDK converts by itself", () => {
  const handler = `const handler = new DefaultRequestHandler(${object()}, store, executor, bus, pushes, sender, card);\n`;
  expect(findingsIn(HEAD + NEW_CARD + handler + mount("agentCardProvider: handler"), options)).toEqual([]);
});
