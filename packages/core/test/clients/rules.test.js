import { describe, expect, it } from "vitest";
import {
  apiKey,
  at,
  bearer,
  card,
  iface,
  machineFlow,
  needs,
  oauth,
  secured,
  signature,
  skill,
  text,
  userFlow,
  v03,
} from "../../../../test/support/cards.js";
import { findingsIn, fixed, rulesIn, suggested } from "../../../../test/support/findings.js";
import { offering } from "./support.js";

/** The clients that take a plain v1.0 card with a JSON-RPC interface. */
const V1_CLIENTS = ["adk", "bifrost", "browser", "dotnet", "go", "java", "js", "python"];

const compat = (value, clients, config) =>
  findingsIn(value, { clients, ...config }).filter(({ rule }) => rule === "client-compat");
const requiring = (...securityRequirements) => secured(bearer, [], { securityRequirements });
const oldSecurity = { securitySchemes: { auth: { type: "http", scheme: "Bearer" } }, security: [{ auth: [] }] };

describe("client-compat", () => {
  const restOnly = at({ protocolBinding: "HTTP+JSON" });

  it("speaks only of the named clients", () => {
    expect(rulesIn(restOnly)).toEqual([]);
    expect(rulesIn(restOnly, { clients: ["js", "go"] })).toEqual([]);
    expect(rulesIn(card(), { clients: V1_CLIENTS })).toEqual([]);
  });

  it("gives one finding for all the clients that a value troubles", () => {
    expect(compat(restOnly, ["python", "go", "java"])).toMatchObject([
      {
        pointer: "/supportedInterfaces",
        message: `The card offers only "HTTP+JSON" at "1.0", so Java and Python will find no usable interface. Offer one with the binding "JSONRPC".`,
      },
    ]);
  });

  it("gives one remedy to clients that need different things", () => {
    expect(compat(offering("HTTP+JSON 0.3"), ["python", "go"])).toMatchObject([
      {
        message: `The card offers only "HTTP+JSON" at "0.3", so Go and Python will find no usable interface. List a "JSONRPC" interface of version "1.0" in "supportedInterfaces".`,
      },
    ]);
  });

  it.each([
    [
      "an old interface first",
      "dotnet",
      offering("JSONRPC 0.3", "JSONRPC 1.0"),
      "/supportedInterfaces/0/protocolVersion",
    ],
    ["a newer version only", "bifrost", offering("JSONRPC 1.1"), "/supportedInterfaces"],
    ["a gRPC path, which is otherwise a warning", "bifrost", offering("GRPC 1.0"), "/supportedInterfaces"],
    ["a byte order mark", "go", `\uFEFF${text(card())}`, ""],
    [
      "an extension without a URI",
      "dotnet",
      card({ capabilities: { extensions: [{}] } }),
      "/capabilities/extensions/0",
    ],
  ])("reports %s", (_, client, value, pointer) => {
    expect(compat(value, [client])).toMatchObject([{ severity: "error", pointer }]);
  });

  it("reports what a v0.3 target costs", () => {
    const findings = compat(v03(oldSecurity), ["dotnet"], { target: "0.3" });
    expect(findings.map(({ pointer }) => pointer).sort()).toEqual(["/security", "/securitySchemes/auth", "/url"]);
    expect(compat(v03(oldSecurity), ["python"], { target: "0.3" })).toEqual([]);
  });

  it.each([
    ["a binding's case", at({ protocolBinding: "jsonrpc" })],
    ["a version's form", at({ protocolVersion: "1.0.0" })],
    ["transport", at({ protocolBinding: undefined, transport: "JSONRPC" })],
    ["a relative URL", at({ url: "/a2a" })],
    ["no interface", card({ supportedInterfaces: [] })],
    ["a key's case", card({ supportedInterfaces: undefined, SupportedInterfaces: [iface()] })],
    ["a missing field", card({ skills: [skill({ tags: undefined })] })],
    ["a wrong type", card({ capabilities: { streaming: "yes" } })],
    ["a v0.3 card", v03(oldSecurity)],
    ["a v0.3 card for REST", v03({ preferredTransport: "HTTP+JSON" })],
    ["in", secured(apiKey({ location: undefined, in: "header" }))],
    ["two flows", secured(oauth({ clientCredentials: machineFlow, authorizationCode: userFlow }))],
    ["bare scopes", requiring({ schemes: { auth: ["read"] } })],
    ["a number among bare scopes", requiring({ schemes: { auth: [1] } })],
    ["a version at the top level", { ...at({ protocolVersion: undefined }), protocolVersion: "1.0" }],
    ["an unwrapped requirement", requiring({ auth: [] })],
  ])("adds nothing to the error for %s", (_, value) => {
    expect(compat(value, V1_CLIENTS)).toEqual([]);
  });

  it("is not silenced by an error for another value", () => {
    const value = { ...at({ protocolBinding: "HTTP+JSON", url: "/a2a" }), name: undefined };
    expect(compat(value, ["python"])).toHaveLength(1);
  });

  it.each([
    ["off", { rules: { "binding-case": "off" } }],
    ["a warning", { rules: { "binding-case": "warn" } }],
    ["ignored", { ignore: [{ rule: "binding-case", reason: "legacy" }] }],
  ])("takes over when the other rule is %s", (_, config) => {
    expect(compat(at({ protocolBinding: "jsonrpc" }), ["python"], config)).toHaveLength(1);
  });

  it.each(["js-0.3", "python-0.3", "litellm", "gemini-enterprise"])(
    "holds back a migration that %s could not follow",
    (client) => {
      const value = v03(oldSecurity);
      expect(fixed(value, { clients: [client], target: "1.0" })).toEqual(value);
      const [{ suggestions }] = findingsIn(v03(), { clients: [client], target: "1.0" });
      expect(suggestions[0].description).toContain(`will find no usable interface, which the target "dual" avoids`);

      const config = { clients: [client], target: "dual" };
      const dual = fixed(value, config);
      expect(dual).toMatchObject({ ...oldSecurity, url: value.url, securityRequirements: [needs({ auth: [] })] });
      expect(compat(dual, [client], { target: "dual" })).toEqual([]);
    },
  );

  it("reports nothing that is not known", () => {
    expect(compat(`\uFEFF${text(card())}`, ["java"])).toEqual([]);
  });
});

describe("client-bugs", () => {
  const go = { clients: ["go"] };
  const bare = requiring({ schemes: { auth: ["read"] } });

  it("warns once of a right card that Go refuses", () => {
    const value = requiring(needs({ auth: ["read"] }), needs({ auth: ["write"] }));
    expect(findingsIn(value, go)).toMatchObject([
      { rule: "client-bugs", severity: "warning", pointer: "/securityRequirements/0/schemes/auth" },
    ]);
    expect(rulesIn(value, { clients: ["js", "python", "dotnet", "java"] })).toEqual([]);
  });

  it("says that Bifrost may have the bug, unless it reads security instead", () => {
    expect(findingsIn(secured(bearer), { clients: ["bifrost"] })[0].message).toContain("Bifrost may refuse");
    const dual = secured(bearer, [], { security: [{ auth: [] }] });
    expect(rulesIn(dual, { clients: ["bifrost"] })).not.toContain("client-bugs");
  });

  it.each([
    ["bare scopes", bare, "valid-security-requirement"],
    ["v0.3 security", card(oldSecurity), "no-v03-security"],
    [
      "a key's case",
      card({ securitySchemes: { auth: bearer }, security_requirements: [needs({ auth: [] })] }),
      "field-casing",
    ],
  ])("turns the fix for %s into a suggestion", (_, value, rule) => {
    expect(fixed(value, go)).toEqual(value);
    expect(suggested(value, rule, go)[0]).toEqual(fixed(value, { clients: ["python"] }));
    const finding = findingsIn(value, go).find((candidate) => candidate.rule === rule);
    expect(finding).toMatchObject({ fixable: false, heldBack: { reason: "client" } });
    expect(finding.suggestions[0].description).toBe("Apply the fix, although Go will refuse the card.");
  });

  it("leaves other fixes alone", () => {
    const schemeOnly = card({ securitySchemes: oldSecurity.securitySchemes });
    expect(fixed(schemeOnly, go).securitySchemes).toEqual({ auth: bearer });
    expect(fixed({ ...bare, supportedInterfaces: [iface({ protocolBinding: "jsonrpc" })] }, go)).toEqual(bare);
  });

  it("holds nothing back when the card already meets the bug, or the user accepts it", () => {
    const wrapped = [needs({ auth: ["read"] })];
    const half = requiring(needs({ auth: [] }), ...bare.securityRequirements);
    expect(fixed(half, go).securityRequirements.slice(1)).toEqual(wrapped);
    expect(fixed(bare, { ...go, rules: { "client-bugs": "off" } }).securityRequirements).toEqual(wrapped);
    expect(fixed(bare, { ...go, ignore: [{ rule: "client-bugs", reason: "patched" }] }).securityRequirements).toEqual(
      wrapped,
    );
  });

  it("holds back every such fix of a card that has hundreds", () => {
    const value = requiring(...Array.from({ length: 200 }, (_, index) => ({ schemes: { auth: [`scope${index}`] } })));
    expect(fixed(value, go)).toEqual(value);
  });

  it("gives both reasons on a signed card", () => {
    const [finding] = findingsIn({ ...bare, signatures: [signature()] }, go).filter(({ heldBack }) => heldBack);
    expect(finding.heldBack.reason).toBe("client");
    expect(finding.suggestions[0].description).toMatch(/Go will refuse the card\. .*signed again/);
  });
});
