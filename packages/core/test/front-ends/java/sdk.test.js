import { describe, expect, test } from "vitest";
import { findingsOf } from "../analysis/support.js";
import { PLAIN, SECURE, servedBy, testFindings, testFixes } from "../class-based/support.js";
import { current, old } from "./programs.js";

const TOKEN_URL = "https://id.example.com/token";
const FLOW = `new ClientCredentialsOAuthFlow(null, Map.of("read", "Reads tides"), "${TOKEN_URL}")`;
const flows = { clientCredentials: { scopes: { read: "Reads tides" }, tokenUrl: TOKEN_URL } };

const content = {
  name: "Tide Times",
  description: "Gives tide times.",
  version: "1.0.0",
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["application/json"],
  capabilities: { streaming: true },
  skills: [{ id: "tides", name: "Tides", description: "Lists high water.", tags: ["sea"] }],
};

describe("a2a-java 0.x", () => {
  test("serves its defaults, and each scheme with its type", () => {
    const security = `.securitySchemes(Map.of(
        "bearer", new HTTPAuthSecurityScheme("JWT", "Bearer", null),
        "key", new APIKeySecurityScheme(APIKeySecurityScheme.Location.HEADER.asString(), "X-Key", null),
        OAuth2SecurityScheme.OAUTH2, new OAuth2SecurityScheme.Builder().flows(new OAuthFlows(null, ${FLOW}, null, null)).build()))
      .security(List.of(Map.of("oauth2", List.of("read"))))`;

    expect(servedBy(old("// more", security))).toEqual({
      ...content,
      url: JSON.parse(SECURE),
      protocolVersion: "0.3.0",
      preferredTransport: "JSONRPC",
      securitySchemes: {
        bearer: { type: "http", scheme: "Bearer", bearerFormat: "JWT" },
        key: { type: "apiKey", in: "header", name: "X-Key" },
        oauth2: { type: "oauth2", flows },
      },
      security: [{ oauth2: ["read"] }],
    });
  });

  test("names the arguments of the card's constructor", () => {
    const card = `return new AgentCard("Tides", "Gives tide times.", ${PLAIN}, null, "1.0.0", null,
      new AgentCapabilities(true, false, false, null), List.of("text/plain"), List.of("text/plain"),
      List.of(new AgentSkill("tides", "Tides", "Lists high water.", List.of("sea"), null, null, null, null)),
      false, null, null, null, null, "JSONRPC", "0.3.0", null);`;
    const files = {
      "Tides.java": `import io.a2a.spec.*; import java.util.List; class Tides { AgentCard card() { ${card} } }`,
    };

    expect(findingsOf(files)).toMatchObject([{ rule: "require-https", pointer: "/url" }]);
  });

  testFindings(old, {
    "a right card": [[]],
    "a claim of protocol 1.0": [["sdk-usage"], "// more", '.protocolVersion("1.0")'],
    "a missing URL": [["required-fields"], `.url(${SECURE})`, ""],
    "an interface whose address is no URL": [
      ["interface-url"],
      "// more",
      `.additionalInterfaces(List.of(new AgentInterface("JSONRPC", "tides")))`,
    ],
  });
});

describe("a2a-java 1.x", () => {
  test("serves each scheme in its wrapper, and scopes in a list", () => {
    const security = `.securitySchemes(Map.ofEntries(
        Map.entry("key", new APIKeySecurityScheme(APIKeySecurityScheme.Location.QUERY, "key", null)),
        Map.entry("oauth", OAuth2SecurityScheme.builder().flows(OAuthFlows.builder().clientCredentials(${FLOW}).build()).build())))
      .securityRequirements(List.of(
        SecurityRequirement.builder().scheme("key", List.of()).scheme("oauth", List.of("read")).build(),
        new SecurityRequirement(Map.of("key", List.of()))))`;

    expect(servedBy(current("// more", security))).toEqual({
      ...content,
      supportedInterfaces: [{ url: JSON.parse(SECURE), protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      securitySchemes: {
        key: { apiKeySecurityScheme: { location: "query", name: "key" } },
        oauth: { oauth2SecurityScheme: { flows } },
      },
      securityRequirements: [
        { schemes: { key: { list: [] }, oauth: { list: ["read"] } } },
        { schemes: { key: { list: [] } } },
      ],
    });
  });

  testFindings(current, {
    "a right card": [[]],
    "an alpha in the old package": [
      [],
      "org.a2aproject.sdk.spec.*",
      "io.a2a.spec.*",
      "org.a2aproject.sdk.spec.A",
      "io.a2a.spec.A",
    ],
    "a builder that throws": [["required-fields"], '.version("1.0.0")', ""],
    "a null that it refuses": [["required-fields"], '"1.0.0"', "null"],
    "the name of an enum": [["binding-case"], "JSONRPC.asString()", "HTTP_JSON.name()"],
    "a version as the tenant": [["sdk-usage"], SECURE, `${SECURE}, "1.0"`],
    "a tenant": [[], SECURE, `${SECURE}, "north"`],
    "a blank tenant and a null version": [[], SECURE, `${SECURE}, "", null`],
    "the transport that every card gets": [[], "// more", '.preferredTransport("JSONRPC")'],
    "an address for v0.3 clients": [
      [],
      "// more",
      `.url(${SECURE}).preferredTransport("JSONRPC").additionalInterfaces(List.of(new Legacy_0_3_AgentInterface("JSONRPC", ${SECURE})))`,
    ],
  });

  testFixes(current, {
    "a mode": ['"text/plain"', '"text"', '"text/plain"'],
    "a binding": ["TransportProtocol.JSONRPC.asString()", '"jsonrpc"', '"JSONRPC"'],
    "repeats at the end of a list": ['"text/plain"', '"text/plain", "text", "text"', '"text/plain"'],
    "a repeat on a line of its own": ['"text/plain"', '\n  "text/plain",\n  "text"\n', '\n  "text/plain"\n'],
  });
});
