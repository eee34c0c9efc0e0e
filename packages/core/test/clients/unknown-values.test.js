import { expect, it } from "vitest";
import { PROFILES } from "../../src/clients/names.ts";
import { inspect } from "../../src/inspect/index.ts";
import { edit } from "../front-ends/code/harness.js";
import { analysisOf, DICT } from "../front-ends/python/support.js";

const URL = '"https://tides.example.com"';
const INTERFACES = /"supportedInterfaces": .*/.exec(DICT)[0];
const SKILLS = /"skills": .*/.exec(DICT)[0];
const adding = (fields) => ['"version"', `${fields}, "version"`];
const SCHEME = '"securitySchemes": {"login": {"httpAuthSecurityScheme": {"scheme": "Bearer"}}}';
const SECURED = adding(`${SCHEME}, "securityRequirements": [{"schemes": {"login": {"list": []}}}]`);
const OLD_LAYOUT = [INTERFACES, `"url": ${URL}, "protocolVersion": "0.3.0",`];

const programWith = (...edits) => `from settings_library import load\n${edit(DICT, ...edits)}`;

function statusesOf(...edits) {
  const [{ card, source }] = analysisOf(programWith(...edits)).cards;
  const { clients } = inspect(source.document, card, { unknowns: source.unknowns });
  return Object.fromEntries(Object.entries(clients).map(([name, { status }]) => [name, status]));
}

it.each([
  ["a v1.0 card", []],
  ["a v0.3 card", OLD_LAYOUT],
  ["a REST card", ['"JSONRPC"', '"HTTP+JSON"']],
  ["a card with security", SECURED],
])("keeps the verdicts on %s when its URL, version and description are unknown", (_, edits) => {
  const known = statusesOf(...edits);
  const unknown = statusesOf(...edits, URL, "load(1)", '"1.0.0"', "load(2)", '"Lists high and low water."', "load(3)");
  // ADK alone asks for https.
  expect(unknown).toEqual({ ...known, adk: known.adk === "fails" ? "fails" : "unknown" });
});

it("keeps the verdicts when the skills are unknown", () => {
  expect(statusesOf(SKILLS, '"skills": load(),')).toEqual(statusesOf());
});

it.each([
  ["the interfaces", [INTERFACES, '"supportedInterfaces": load(),']],
  ["a binding", ['"JSONRPC"', "load()"]],
  ["a version", ['"protocolVersion": "1.0"', '"protocolVersion": load()']],
])("gives the v1.0 clients no verdict without %s, and the v0.3 clients theirs", (_, edits) => {
  const expected = PROFILES.map(({ name, parser }) => [name, parser.layout === "0.3" ? "fails" : "unknown"]);
  expect(statusesOf(...edits)).toEqual(Object.fromEntries(expected));
});

it.each([
  ["https://{load()}/a2a", { adk: "ok", bifrost: "ok" }],
  ["http://localhost:{load()}/", { adk: "ok", bifrost: "ok" }],
  ["http://{load()}/", { adk: "unknown", bifrost: "ok" }],
  ["http://harbour.dev:{load()}/", { adk: "fails", bifrost: "ok" }],
  ["https://svc:{load()}@harbour.dev/", { adk: "ok", bifrost: "fails" }],
])("judges the written parts of %s", (url, expected) => {
  expect(statusesOf(URL, `f"${url}"`)).toMatchObject({ python: "ok", ...expected });
});

it("leaves open what a spread may add", () => {
  expect(statusesOf('"name"', '**load(), "name"')).toMatchObject({ python: "ok", go: "ok", "js-0.3": "unknown" });
});

it("leaves unknown security open for the clients that refuse some", () => {
  expect(statusesOf(...adding('"securityRequirements": load()'))).toMatchObject({ python: "ok", go: "unknown" });
});

it.each([
  [["js-0.3"], [URL, "load()"], ["client-compat /supportedInterfaces"]],
  [["go"], [...OLD_LAYOUT, URL, "load()"], ["client-compat /url"]],
  [["python"], ['"JSONRPC"', '"HTTP+JSON"', URL, "load()"], ["client-compat /supportedInterfaces"]],
  [["go"], [...SECURED, URL, "load()"], ["client-bugs /securityRequirements/0/schemes/login"]],
  [["python", "go", "java", "dotnet", "adk", "bifrost"], [URL, "load()", SKILLS, '"skills": load(),'], []],
  [["python", "go", "java", "dotnet", "agent-engine"], ['"JSONRPC"', "load()"], []],
])("reports for %j only what is certain (%#)", (clients, edits, expected) => {
  const findings = analysisOf(programWith(...edits), {
    config: { clients, rules: { "no-v03-fields": "off", "prefer-v1-interface": "off" } },
  }).findings;
  expect(
    findings.filter(({ rule }) => rule.startsWith("client-")).map(({ rule, pointer }) => `${rule} ${pointer}`),
  ).toEqual(expected);
});
