import { describe, expect, it } from "vitest";
import { at, bearer, card, secured, skill, text, URL_A, v03 } from "../../../test/support/cards.js";
import { runCli } from "../../../test/support/cli.js";
import { strandsServer } from "../../../test/support/code.js";
import { folderWith } from "../../../test/support/folder.js";
import { CARD_PATH, cardRoute, redirect, serve } from "../../../test/support/server.js";
import { CLIENT_NAMES } from "../../core/src/clients/names.ts";

const inspect = (value, ...flags) => runCli(folderWith({ "card.json": value }), ["inspect", "card.json", ...flags]);

describe("inspect", () => {
  it("prints one screen", async () => {
    const { status, stdout } = await inspect(secured(bearer, ["read"]), "--client", "js,go,bifrost");
    expect(status).toBe(0);
    expect(stdout).toMatchInlineSnapshot(`
      "Agent: Tide Agent 1.0.0
        About         Gives tide times for a named harbour.
        Card          card.json
        Layout        A2A v1.0
        Lint          0 errors, 1 warning; lint the card to see them
        Capabilities  streaming
        Interfaces    JSONRPC 1.0 https://tides.example.com/a2a
        Skills        tides (Tide times): takes text/plain, gives text/plain
        Callers need  the scheme "auth" with the scope read
        Schemes       auth: a bearer token
        Signatures    none

      Clients
        bifrost  unknown  JSONRPC 1.0 https://tides.example.com/a2a
                          The scopes of "auth" are written as the specification says, but Bifrost may refuse the card.
        dotnet   ok       JSONRPC 1.0 https://tides.example.com/a2a
        go       fails    The scopes of "auth" are written as the specification says, but Go will refuse the card.
        java     ok       JSONRPC 1.0 https://tides.example.com/a2a
        js       ok       JSONRPC 1.0 https://tides.example.com/a2a
        python   ok       JSONRPC 1.0 https://tides.example.com/a2a

      Other clients (--client NAME shows one in full)
        v0.3 SDKs  not usable by go-0.3, js-0.3, python-0.3
        Platforms  usable by adk; unknown for browser; not usable by agent-engine, gemini-enterprise, litellm

      Bifrost registration
        Failover order  1. JSONRPC 1.0 https://tides.example.com/a2a
        Approve         https://tides.example.com
        Allowlist       no private address
        Asks for        auth: a bearer token
        Notes           The origin that serves the card needs no approval. Inspect its URL to leave that one out.
                        Callers get a rewritten card, with the gateway's endpoints, its schemes added, and without signatures.
      "
    `);
  });

  it("gives the platforms one line, and judges a served card's CORS", async () => {
    const { origin } = await serve({ [CARD_PATH]: cardRoute(card()) });
    const { stdout } = await runCli(folderWith(), ["inspect", origin]);
    for (const name of CLIENT_NAMES) expect(stdout).toContain(name);
    expect(stdout).toMatch(/^ {2}Platforms .*not usable by.* browser/m);
    expect(stdout).not.toMatch(/fails|Bifrost/);
    const named = await runCli(folderWith(), ["inspect", origin, "--client", "browser"]);
    expect(named.stdout).toMatch(/browser +fails .*without Access-Control-Allow-Origin/);
  });

  it("gives a folder a row for each card, worst first", async () => {
    const folder = folderWith({
      "a/agent-card.json": { ...secured(bearer), name: "::error::潮" },
      "b/agent-card.json": at({ protocolBinding: "jsonrpc" }),
      "c/agent-card.json": "{",
    });
    const { status, stdout } = await runCli(folder, ["inspect", "."]);
    expect(status).toBe(0);
    expect(stdout).toMatchInlineSnapshot(`
      "Agent             Layout  Authentication  Errors  Clients that fail  Card
      Tide Agent        1.0     none            1       go, java, python   b/agent-card.json
      \\u003a:error::潮  1.0     bearer token    0       go                 a/agent-card.json
      (no card read)    -       -               1       -                  c/agent-card.json

      2 cards, 1 with errors. No card could be read in 1 more file: "agent-card-lint FILE" says why.
      Clients are the official SDKs, and any that --client names. "agent-card-lint inspect FILE" shows one card in full.
      "
    `);
    expect(JSON.parse((await runCli(folder, ["inspect", "a", "c", "--json"])).stdout)).toMatchObject([
      { path: "a/agent-card.json", bifrostRegistration: {} },
      { path: "c/agent-card.json", notInspected: expect.stringContaining("not valid JSON") },
    ]);
  });

  it("puts a card that loses its authentication above one with more errors", async () => {
    const folder = folderWith({
      "a/agent-card.json": { ...at({ protocolBinding: "jsonrpc" }), version: undefined },
      "b/agent-card.json": card({ authentication: { schemes: ["Bearer"] } }),
    });
    expect(JSON.parse((await runCli(folder, ["inspect", ".", "--json"])).stdout)).toMatchObject([
      { path: "b/agent-card.json", summary: { errors: 1 } },
      { path: "a/agent-card.json", summary: { errors: 2 } },
    ]);
  });

  it("counts for each card of a file its own findings, and those of a constant that it shares", async () => {
    const cardIn = (name, binding, mode) => `export const ${name} = {
      ...${JSON.stringify(at({ protocolBinding: binding }))},
      name: "${name}", defaultInputModes: ${mode}, defaultOutputModes: ${mode},
    };`;
    const cards = [cardIn("a", "JSONRPC", "MODES"), cardIn("b", "jsonrpc", "MODES"), cardIn("c", "JSONRPC", '["a/b"]')];
    const folder = folderWith({ "agents.js": ['const MODES = ["text"];', ...cards].join("\n") });
    expect(JSON.parse((await runCli(folder, ["inspect", ".", "--json"])).stdout)).toMatchObject([
      { agent: { name: "b" }, summary: { errors: 1, warnings: 1 } },
      { agent: { name: "a" }, summary: { errors: 0, warnings: 1 } },
      { agent: { name: "c" }, summary: { errors: 0, warnings: 0 } },
    ]);
  });

  it("exits with 0 for a card with errors, counts them, and shows only the named clients", async () => {
    const { status, stdout } = await runCli(folderWith(), ["inspect", "-", "--json", "--client", "python"], {
      input: text(v03()),
    });
    const { clients, summary, bifrostRegistration } = JSON.parse(stdout);
    expect({ status, errors: summary.errors, bifrostRegistration }).toEqual({ status: 0, errors: 2 });
    expect(clients).toEqual({ python: expect.objectContaining({ status: "ok", url: URL_A, notes: [] }) });
  });

  it("registers the URL at the end of a redirect", async () => {
    const { origin } = await serve({ [CARD_PATH]: redirect("/card.json"), "/card.json": cardRoute(card()) });
    const { stdout } = await runCli(folderWith(), ["inspect", origin, "--json"]);
    expect(JSON.parse(stdout).bifrostRegistration).toMatchObject({
      cardUrl: `${origin}/card.json`,
      privateAddresses: ["127.0.0.1"],
    });
  });

  it.each(["pretty", "json"])("keeps card text harmless and secrets out of %s", async (format) => {
    const password = "Zq8vLm3xTide";
    const value = {
      ...at({ url: `https://me:${password}@tides.example.com/a2a` }),
      name: "Tides\u001b[2J\n::error::a",
      skills: [skill(), skill({ id: "::error::b ##[error]c" })],
    };
    const { stdout } = await inspect(value, "--format", format);
    expect(stdout).toContain("tides.example.com");
    for (const harmful of [password, "\u001b", "##["]) expect(stdout).not.toContain(harmful);
    expect(stdout).not.toMatch(/^\s*::/m);
  });

  it.each([
    ["text that is no JSON", "{", [], "Cannot inspect card.json."],
    ["a path that is not there", card(), ["other.json"], "other.json"],
  ])("exits with 2 for %s", async (_, value, args, words) => {
    expect(await inspect(value, ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(words) });
  });
});

it("claims no layout for a card that a framework builds", async () => {
  const { stdout } = await runCli(folderWith({ "agent.py": strandsServer() }), ["inspect", "agent.py"]);
  expect(stdout).toMatch(/Layout +as Strands builds it\n[^]*Interfaces +JSONRPC https:\/\/tides.example.com\/\n/);
});
