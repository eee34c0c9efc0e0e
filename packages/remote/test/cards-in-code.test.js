// No finding may rest on a value that code leaves to run time, and no such value may pass in silence.
import { loadFrontEnd } from "@agent-card-lint/core";
import { describe, expect, it } from "vitest";
import { answer, listen } from "../../../test/support/server.js";
import { json, NOT_FOUND, rpcError } from "./mock-servers.js";
import { probeCard } from "./support.js";

const GUARDED = answer(401, { "www-authenticate": "Bearer" });
const OLD_ONLY = (request, response) =>
  (request.headers["a2a-version"] ? rpcError(-32601, "Method not found") : NOT_FOUND)(request, response);
const REQUIRED = '[{"schemes": {"main": {"list": []}}}]';

/** Values are written in what both languages share, with `URL` for the server's and `...` for a spread in an object. */
const LANGUAGES = {
  "agent.py": (fields) => {
    const snakeCase = (name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    const keywords = Object.entries(fields).map(([name, code]) => (code ? `${snakeCase(name)}=${code}` : name));
    const body = keywords
      .join(",\n")
      .replace(/"\w+":/g, snakeCase)
      .replaceAll("true", "True");
    return `from a2a.types import AgentCard\ncard = AgentCard(\n${body.replaceAll("...more", "*more").replaceAll("...", "**")})\n`;
  },
  "agent.ts": (fields) => {
    const members = Object.entries(fields).map(([name, code]) => (code ? `${name}: ${code}` : name));
    return `import type { AgentCard } from "@a2a-js/sdk";\nexport const card: AgentCard = {\n${members.join(",\n")}};\n`;
  },
};

const iface = (url = "URL", version = '"1.0"', rest = "") =>
  `{"url": ${url}, "protocolBinding": "JSONRPC", "protocolVersion": ${version}${rest}}`;

describe.each(Object.keys(LANGUAGES))("a card in %s", (path) => {
  async function probeCode(patch, route) {
    const { origin, requests } = await listen(route);
    const fields = {
      name: '"Tides"',
      description: '"Gives the tides."',
      version: '"1.0.0"',
      supportedInterfaces: `[${iface()}]`,
      capabilities: "{}",
      skills: '[{"id": "tides", "name": "Tides", "description": "Gives the tides.", "tags": ["sea"]}]',
      ...patch,
    };
    const code = LANGUAGES[path](fields).replaceAll("URL", `"${origin}/a2a"`);
    return { ...(await probeCard(code, { allow: [origin], frontEnd: await loadFrontEnd(path) })), requests };
  }

  it.each([
    ["version", OLD_ONLY, "otherVersion", 6],
    ["authentication", GUARDED, "undeclared", 2],
  ])("is held to the %s that it states, on its own line", async (_, route, messageId, line) => {
    expect((await probeCode({}, route)).findings).toMatchObject([{ messageId, line }]);
  });

  it.each([
    ["a URL", `[${iface("url()")}]`],
    ["a part of a URL", `[${iface("URL + path()")}]`],
    ["a version", `[${iface("URL", "version()")}]`],
    ["a tenant", `[${iface("URL", '"1.0"', ', "tenant": tenant()')}]`],
    ["a spread in an interface", `[${iface("URL", '"1.0"', ", ...rest()")}]`],
    ["an interface", "[build()]"],
    ["a spread of interfaces", "[...more()]"],
    ["all interfaces", "build()"],
  ])("names an interface as not probed when it leaves %s to run time", async (_, supportedInterfaces) => {
    const result = await probeCode({ supportedInterfaces }, OLD_ONLY);
    expect(result).toMatchObject({ errors: [], warnings: ["notProbed"], requests: [] });
    expect(result.findings[0].message).toContain("unknown until run time");
  });

  it("asks the interfaces that are known, and names the rest", async () => {
    const result = await probeCode({ supportedInterfaces: `[${iface()}, ...more()]` }, OLD_ONLY);
    expect(result).toMatchObject({ errors: ["otherVersion"], warnings: ["notProbed"] });
  });

  it.each([
    ["the requirements", { securityRequirements: "build()" }],
    ["further requirements", { securityRequirements: REQUIRED.replace(/]$/, ", ...more()]") }],
    ["the skills", { skills: "build()" }],
    ["a skill", { skills: "[build()]" }],
    ["a skill's requirements", { skills: '[{"id": "tides", "securityRequirements": build()}]' }],
  ])("is not contradicted about authentication when it leaves %s to run time", async (_, patch) => {
    expect(await probeCode(patch, GUARDED)).toMatchObject({ errors: [], warnings: ["needsCredentials"] });
    const { findings, probed } = await probeCode(patch, NOT_FOUND);
    expect({ findings, confirmed: probed[0].confirmed }).toEqual({ findings: [], confirmed: ["binding", "version"] });
  });

  it("passes no verdict on a card with a spread, but says so", async () => {
    const { errors, warnings } = await probeCode({ "...rest()": "" }, GUARDED);
    expect({ errors, count: warnings.length }).toEqual({ errors: [], count: 1 });
  });

  it("neither faults nor confirms schemes that are unknown", async () => {
    const result = await probeCode({ securitySchemes: "build()", securityRequirements: REQUIRED }, GUARDED);
    expect(result).toMatchObject({ errors: [], warnings: ["needsCredentials"], probed: [{ confirmed: [] }] });
  });

  it("does not ask about a capability that is unknown", async () => {
    const { findings, requests } = await probeCode(
      { capabilities: '{"streaming": enabled(), "pushNotifications": enabled()}' },
      NOT_FOUND,
    );
    expect({ findings, asked: requests.length }).toEqual({ findings: [], asked: 1 });
  });

  it("sends no placeholder as an extension, and is undecided when the server demands one", async () => {
    const capabilities = '{"extensions": [{"uri": uri(), "required": true}]}';
    const { errors, warnings, requests } = await probeCode({ capabilities }, rpcError(-32008, "Required"));
    expect({ errors, warnings }).toEqual({ errors: [], warnings: ["unknownExtensions"] });
    expect(requests[0].headers["a2a-extensions"]).toBeUndefined();
  });

  it("does not take skills that are unknown for the extended card's", async () => {
    const served = { name: "Tides", description: "Gives the tides.", skills: [{ id: "built" }] };
    const answers = [NOT_FOUND, json(200, { jsonrpc: "2.0", id: 1, result: served }), json(200, served)];
    const patch = { capabilities: '{"extendedAgentCard": true}', skills: "build()" };
    expect((await probeCode(patch, (...exchange) => (answers.shift() ?? answer(404))(...exchange))).findings).toEqual(
      [],
    );
  });
});
