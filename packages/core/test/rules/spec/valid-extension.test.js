import { describe, expect, it } from "vitest";
import { card } from "../../../../../test/support/cards.js";
import { findingsIn, fixed, marksIn, suggested } from "../../../../../test/support/findings.js";
import { loadFrontEnd } from "../../../src/index.ts";

const AP2 = "https://github.com/google-agentic-commerce/ap2";
const A2UI = "https://a2ui.org/a2a-extension/a2ui";
const ADK = "https://google.github.io/adk-docs/a2a/a2a-extension/";
const X402 = "https://github.com/google-a2a/a2a-x402";

const declaring = (uri, params) => card({ capabilities: { extensions: [{ uri, params }] } });

describe("an extension's URI", () => {
  it.each([
    `${AP2}/v1`,
    `${AP2}/tree/v0.2`,
    `${X402}/v0.1`,
    `${X402}/v0.3`,
    "https://github.com/google-agentic-commerce/a2a-x402/blob/main/spec/v0.2",
    `${A2UI}/v0.10`,
    `${A2UI}/v1.1`,
    "https://ucp.dev/specification/reference?v=2026-01-11",
    "https://ucp.dev/2027-02-01/specification/reference",
    ADK,
    "https://github.com/harbour/a2a-x402/v0.1",
    "https://tides.example.com/a2a-extension/a2ui/v0.8",
  ])("may be %s", (uri) => {
    expect(findingsIn(declaring(uri))).toEqual([]);
  });

  it.each([
    ["https://github.com/google-a2a/x402-a2a/v0.1", `${X402}/v0.1`],
    ["https://github.com/google-agentic-commerce/a2a-x402/v0.2", expect.stringMatching(/blob\/main\/spec\/v0.2$/)],
    ["https://github.com/google-agentic-commerce/AP2/tree/v0.1.0", `${AP2}/tree/v0.1`],
    [`${AP2}/v1/`, `${AP2}/v1`],
    [A2UI, `${A2UI}/v1.0`],
    [`${A2UI}/0.9`, `${A2UI}/v0.9`],
    ["https://a2ui.org/a2a-extensions/a2ui/v1.1", `${A2UI}/v1.1`],
    [ADK.slice(0, -1), ADK],
    [ADK.replace("https", "http"), ADK],
  ])("%s is a near miss, with a suggestion and no fix", (uri, meant) => {
    const value = declaring(uri);
    expect(findingsIn(value)).toMatchObject([{ messageId: "nearMiss", severity: "warning" }]);
    expect(suggested(value, "valid-extension")).toEqual([declaring(meant)]);
    expect(fixed(value)).toEqual(value);
  });
});

describe("an extension's params", () => {
  it.each([
    [`${AP2}/tree/v0.1`, { roles: ["merchant", "payment-processor"] }, undefined],
    [`${AP2}/tree/v0.1`, undefined, `"${AP2}/tree/v0.1"`],
    [`${AP2}/tree/v0.1`, { roles: [] }, `"${AP2}/tree/v0.1"`],
    [`${AP2}/tree/v0.1`, { role: ["merchant"] }, '"role"'],
    [`${AP2}/tree/v0.1`, { roles: "merchant" }, '"merchant"'],
    [`${AP2}/v1`, { roles: ["shopper", "seller"] }, '"seller"'],
    [`${AP2}/tree/v0.2`, { roles: ["seller"] }, undefined],
    [`${A2UI}/v0.8`, { supportedCatalogIds: [], acceptsInlineCatalogs: false, theme: "dark" }, undefined],
    [`${A2UI}/v0.8`, { supported_catalog_ids: ["basic"] }, '"supported_catalog_ids"'],
    [`${A2UI}/v0.8`, { supportedCatalogIds: [7] }, "7"],
    [`${A2UI}/v0.9`, { acceptsInlineCatalogs: "true" }, '"true"'],
  ])("under %s, %j is marked at %s", (uri, params, mark) => {
    expect(marksIn(declaring(uri, params))).toEqual(mark ? [`valid-extension ${mark}`] : []);
  });

  it.each([
    [`${AP2}/v1`, { roles: ["credentials_provider"] }, { roles: ["credentials-provider"] }],
    [`${A2UI}/v0.9`, { accepts_inline_catalogs: true }, { acceptsInlineCatalogs: true }],
  ])("under %s, %j gets a suggestion", (uri, params, meant) => {
    expect(suggested(declaring(uri, params), "valid-extension")).toEqual([declaring(uri, meant)]);
  });

  it.each([
    ["params: {}", 1],
    ["params: build()", 0],
    ["params: { ...more() }", 0],
    ["params: { roles: roles() }", 0],
    ["params: { roles: [role()] }", 0],
    ["params: { roles: [...more()] }", 0],
    ["...more()", 0],
  ])("in code, %s gives %i findings", async (members, count) => {
    const value = JSON.stringify(declaring(`${AP2}/tree/v0.1`, 0)).replace('"params":0', members);
    const code = `import type { AgentCard } from "@a2a-js/sdk";\nexport const card: AgentCard = ${value};`;
    const findings = findingsIn(code, {}, { frontEnd: await loadFrontEnd("agent.ts") });
    expect(findings.filter(({ rule }) => rule === "valid-extension")).toHaveLength(count);
  });
});
