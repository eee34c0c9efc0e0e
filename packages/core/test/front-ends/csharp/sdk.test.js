import { describe, expect, test } from "vitest";
import { findingsOf } from "../analysis/support.js";
import { SECURE, servedBy, testFindings, testFixes } from "../class-based/support.js";
import { ADDRESS, current, old, OLD_ADDRESS } from "./programs.js";

const TOKEN_URL = "https://id.example.com/token";
const flows = { clientCredentials: { tokenUrl: TOKEN_URL, scopes: { read: "Reads tides" } } };

const content = {
  name: "Tide Times",
  description: "Gives tide times.",
  version: "1.0.0",
  defaultInputModes: ["text/plain"],
  defaultOutputModes: ["application/json"],
  capabilities: { streaming: true },
  skills: [{ id: "tides", name: "Tides", description: "Lists high water.", tags: ["sea"] }],
};

describe("a2a-dotnet 0.x", () => {
  test("serves its defaults, and each scheme with its type", () => {
    const security = `SecuritySchemes = new Dictionary<string, SecurityScheme>
      {
        { "bearer", new HttpAuthSecurityScheme("Bearer", bearerFormat: "JWT") },
        { "key", new ApiKeySecurityScheme("X-Key", "header") },
        { "oauth", new OAuth2SecurityScheme(new() { ClientCredentials = new(new Uri("${TOKEN_URL}"), new Dictionary<string, string> { ["read"] = "Reads tides" }) }) },
      },
      Security = [new() { ["oauth"] = new[] { "read" } }],`;

    expect(servedBy(old("// more", security))).toEqual({
      ...content,
      url: JSON.parse(SECURE),
      protocolVersion: "0.3.0",
      preferredTransport: "JSONRPC",
      securitySchemes: {
        bearer: { type: "http", scheme: "Bearer", bearerFormat: "JWT" },
        key: { type: "apiKey", in: "header", name: "X-Key" },
        oauth: { type: "oauth2", flows },
      },
      security: [{ oauth: ["read"] }],
    });
  });

  testFindings(old, {
    "a right card": [[]],
    "a claim of protocol 1.0": [["sdk-usage"], "// more", 'ProtocolVersion = "1.0",'],
    "omitted modes": [["media-type"], 'DefaultInputModes = ["text/plain"],', ""],
    "a URL that is omitted": [["interface-url"], `${OLD_ADDRESS},`, ""],
    "a URL that the host fills in": [[], `${OLD_ADDRESS},`, "", "// after", 'app.MapA2A(agent, "/a2a", card);'],
    "what that host leaves blank": [
      ["required-fields"],
      'Id = "tides", ',
      "",
      "// after",
      'app.MapA2A(agent, "/a2a", card);',
    ],
    "a card that a task manager serves": [
      ["required-fields"],
      ...['Version = "1.0.0",', "", "// after"],
      'tasks.OnAgentCardQuery = (_, _) => Task.FromResult(card); app.MapWellKnownAgentCard(tasks, "/");',
    ],
  });

  testFixes(old, {
    "a transport": [
      "// more",
      'PreferredTransport = new AgentTransport("jsonrpc"),',
      'PreferredTransport = new AgentTransport("JSONRPC"),',
    ],
    "a target-typed transport": [
      "// more",
      'PreferredTransport = new("jsonrpc"),',
      'PreferredTransport = new("JSONRPC"),',
    ],
  });
});

describe("a2a-dotnet 1.0", () => {
  test("serves its defaults, and schemes as they are written", () => {
    const security = `SecuritySchemes = new()
      {
        ["oauth"] = new() { OAuth2SecurityScheme = new() { Flows = new() { ClientCredentials = new() { TokenUrl = "${TOKEN_URL}", Scopes = { ["read"] = "Reads tides" } } } } },
      },
      SecurityRequirements = [new() { Schemes = new() { ["oauth"] = new() { List = ["read"] } } }, new() { Schemes = [] }],`;

    expect(servedBy(current("// more", security))).toEqual({
      ...content,
      supportedInterfaces: [{ url: JSON.parse(SECURE), protocolBinding: "JSONRPC", protocolVersion: "1.0" }],
      securitySchemes: { oauth: { oauth2SecurityScheme: { flows } } },
      securityRequirements: [{ schemes: { oauth: { list: ["read"] } } }, { schemes: {} }],
    });
  });

  testFindings(current, {
    "a right card": [[]],
    "omitted modes": [["no-empty-lists"], 'DefaultInputModes = ["text/plain"],', ""],
    "a provider without its URL": [["required-fields"], "// more", 'Provider = new() { Organization = "Harbour" },'],
    "a property that is set afterwards": [[], 'Version = "1.0.0",', "", "// after", "card.Version = Read();"],
    "a tag that is added afterwards": [[], ', Tags = ["sea"]', "", "// after", "card.Skills[0].Tags.Add(Read());"],
  });

  test("a message has the name of the property", () => {
    expect(findingsOf(current('Version = "1.0.0",', ""))).toMatchObject([
      { message: expect.stringContaining('"Version"') },
    ]);
  });

  test("the project file tells the generation of a card without an address", () => {
    const project = '<Project><PackageReference Include="A2A.AspNetCore" Version="1.0.0-preview2" /></Project>';
    expect(servedBy({ ...current(`${ADDRESS},`, ""), "Tides.csproj": project })).toMatchObject({
      supportedInterfaces: [],
    });
  });

  testFixes(current, {
    "a mode": ['"text/plain"', '"text"', '"text/plain"'],
    "a verbatim mode": ['"text/plain"', '@"text"', '"text/plain"'],
    "a repeat": ['"application/json"', '"text/plain", "text"', '"text/plain"'],
  });
});
