// Every agent here is a real one, and fails its test if a request reaches its executor or changes its store.
import { describe, expect, it } from "vitest";
import { BINDINGS, startAgent, TOKEN } from "../../../test/support/agent.js";
import { apiKey, card, iface, needs, skill } from "../../../test/support/cards.js";
import { probeAgent, probeCard } from "./support.js";

const SDKS = ["1.x", "1.x with 0.3", "0.3"];
const ALL = { streaming: true, pushNotifications: true, extendedAgentCard: true };
const LOGIN = [`Authorization: Bearer ${TOKEN}`];

const patched = (patch) => (honest) => ({ ...honest, ...patch });
const withoutSecurity = patched({ securitySchemes: undefined, securityRequirements: undefined, security: undefined });
/** Serves a v1.0 card with one interface, at the URL of the binding `at`. */
const declaring =
  (protocolBinding, protocolVersion, { at = protocolBinding, suffix = "" } = {}) =>
  (_, urls) => {
    const url = at === "GRPC" && protocolBinding !== "GRPC" ? `http://${urls.GRPC}` : urls[at] + suffix;
    return card({ capabilities: {}, supportedInterfaces: [iface({ url, protocolBinding, protocolVersion })] });
  };

function expectOnEveryBinding({ message }) {
  for (const binding of BINDINGS) expect(message).toContain(binding);
}

describe.each(SDKS)("an agent on the SDK %s", (sdk) => {
  it.each([
    ["nothing", {}],
    ["a tenant", { tenant: "harbour" }],
    ["a required extension", { extensions: [{ uri: "urn:tides:pay:v1", required: true }] }],
    ["a bearer token", { auth: "bearer", pushNotifications: true, extendedAgentCard: true }, LOGIN],
    ["an API key", { auth: "apiKey", extendedAgentCard: "open" }, [`X-Api-Key: ${TOKEN}`]],
  ])("passes when it honestly declares %s", async (_, options, header) => {
    expect((await probeAgent({ sdk, ...options }, header)).findings).toEqual([]);
  });

  it("passes with every capability, and gives an anonymous caller only the public card", async () => {
    const { errors, warnings } = await probeAgent({ sdk, ...ALL });
    // 0.3.14 answers 500 to a subscription over REST.
    expect({ errors, warnings }).toEqual({ errors: [], warnings: sdk === "0.3" ? ["capability"] : [] });
  });

  it("has each capability reported once that it claims and refuses", async () => {
    const { findings, errors } = await probeAgent({ sdk, serve: patched({ capabilities: ALL }) });
    expect(errors).toEqual(["refused", "refused", "refused"]);
    expect(findings.map(({ pointer }) => pointer)).toEqual(Object.keys(ALL).map((key) => `/capabilities/${key}`));
    findings.forEach(expectOnEveryBinding);
  });

  it("is warned of push notifications that it has and does not claim, and of no other capability", async () => {
    const serve = patched({ capabilities: {}, supportsAuthenticatedExtendedCard: undefined });
    const { findings } = await probeAgent({ sdk, ...ALL, serve });
    expect(findings).toMatchObject([{ messageId: "unclaimedPush", severity: "warning", pointer: "/capabilities" }]);
    expectOnEveryBinding(findings[0]);
  });

  it.each([
    ["an extended card that is not configured", { extendedAgentCard: "unconfigured" }, "refused"],
    ["an extended card that anyone gets", { extendedAgentCard: "open" }, "extendedCardOpen"],
    ["authentication that it does not declare", { auth: "bearer", serve: withoutSecurity }, "undeclared"],
    ["authentication that it does not demand", { auth: "bearer", enforcedBy: "nothing" }, "notDemanded"],
  ])("is faulted for %s, with or without credentials", async (_, options, id) => {
    for (const header of [undefined, LOGIN]) {
      const { findings } = await probeAgent({ sdk, ...options }, header);
      expect(findings).toMatchObject([{ messageId: id, severity: "error" }]);
      expectOnEveryBinding(findings[0]);
    }
  });

  it.each([
    ["there are no credentials", {}, undefined, "needsCredentials"],
    ["the credentials are wrong", {}, ["Authorization: Bearer expired-token"], "credentialsRefused"],
    ["its userBuilder throws", { enforcedBy: "userBuilder" }, LOGIN, "authentication"],
  ])("is left undecided when %s", async (_, options, header, warning) => {
    const { errors, warnings } = await probeAgent({ sdk, auth: "bearer", ...options }, header);
    expect({ errors, warnings }).toEqual({ errors: [], warnings: [warning] });
  });
});

describe.each(BINDINGS)("%s in the wrong version", (binding) => {
  it.each([
    ["0.3", "1.0", "0.3", {}],
    ["1.x", "0.3", "1.0", {}],
    ["1.x", "1.1", "1.0", {}],
    ["1.x", "0.3", "1.0", { versions: ["1.0", "0.3"] }],
  ])("on the SDK %s, declared as %s, is said to be %s (%j)", async (sdk, declared, actual, options) => {
    const { findings } = await probeAgent({ sdk, ...options, serve: declaring(binding, declared) });
    const pointer = "/supportedInterfaces/0/protocolVersion";
    expect(findings).toMatchObject([{ messageId: "otherVersion", pointer, data: { actualVersion: actual } }]);
  });
});

describe("an interface that is declared wrongly", () => {
  it.each([
    ["1.x", "1.0"],
    ["0.3", "0.3"],
  ])("is given the binding that answers, on the SDK %s", async (sdk, version) => {
    const pairs = [
      ["JSONRPC", "HTTP+JSON"],
      ["HTTP+JSON", "JSONRPC"],
      ["JSONRPC", "GRPC"],
      ["GRPC", "JSONRPC"],
    ];
    for (const [declared, at] of pairs) {
      const { findings } = await probeAgent({ sdk, serve: declaring(declared, version, { at }) });
      const pointer = "/supportedInterfaces/0/protocolBinding";
      expect(findings).toMatchObject([{ messageId: "otherBinding", pointer, data: { actual: `${at} ${version}` } }]);
    }
  });

  it("is given both where the binding and the version are wrong", async () => {
    const { findings } = await probeAgent({ sdk: "0.3", serve: declaring("JSONRPC", "1.0", { at: "HTTP+JSON" }) });
    expect(findings).toMatchObject([{ messageId: "otherBinding", data: { actual: "HTTP+JSON 0.3" } }]);
  });

  it.each([
    ["1.x", "JSONRPC", "1.0", "/rpc"],
    ["0.3", "HTTP+JSON", "0.3", "/rest"],
    ["0.3", "HTTP+JSON", "0.3", "/v1"],
  ])("is given the URL without its doubled path: SDK %s, %s %s and %s", async (sdk, binding, version, suffix) => {
    const { findings, agent } = await probeAgent({ sdk, serve: declaring(binding, version, { suffix }) });
    expect(findings).toMatchObject([{ messageId: "otherUrl", data: { actualUrl: agent.urls[binding] } }]);
  });

  it("is an error at a path where nothing answers", async () => {
    const serveAtWrongPath = (binding) => ({ serve: declaring(binding, "1.0", { suffix: "-old" }) });
    expect(await probeAgent(serveAtWrongPath("JSONRPC"))).toMatchObject({ errors: ["noRoute"], warnings: [] });
    expect(await probeAgent(serveAtWrongPath("HTTP+JSON"))).toMatchObject({ errors: ["noAnswer"], warnings: [] });
  });

  it("passes with a surplus REST segment, which the SDK takes for a tenant, and with a trailing slash", async () => {
    for (const suffix of ["/extra", "/"]) {
      expect((await probeAgent({ serve: declaring("HTTP+JSON", "1.0", { suffix }) })).findings).toEqual([]);
    }
  });

  it("is reported where the server's own card has a patch version, which it then demands", async () => {
    expect((await probeAgent({ versions: ["1.0.0"] })).errors).toEqual(BINDINGS.map(() => "versionRefused"));
  });

  it("is reported once in an old card that says 1.0", async () => {
    const { findings } = await probeAgent({
      sdk: "0.3",
      bindings: ["JSONRPC"],
      serve: patched({ protocolVersion: "1.0" }),
    });
    expect(findings).toMatchObject([{ messageId: "otherVersion", pointer: "/protocolVersion" }]);
  });
});

describe("what a card says of authentication", () => {
  const main = needs({ main: [] });

  it.each([
    ["a scheme that it does not require", { securityRequirements: undefined }, ["notRequired"], []],
    ["an anonymous alternative", { securityRequirements: [main, {}] }, ["notRequired"], []],
    ["another scheme", { securitySchemes: { main: apiKey() } }, ["otherScheme"], []],
    [
      "a key that goes in Authorization",
      { securitySchemes: { main: apiKey({ name: "Authorization" }) } },
      [],
      ["needsCredentials"],
    ],
    [
      "a requirement of one skill",
      { securityRequirements: [], skills: [skill({ securityRequirements: [main] })] },
      [],
      ["needsCredentials"],
    ],
    [
      "a misspelled requirement",
      { securityRequirements: undefined, securityRequirments: [main] },
      [],
      ["needsCredentials"],
    ],
  ])("is held against a bearer challenge: %s", async (_, patch, errors, warnings) => {
    const options = { bindings: ["JSONRPC"], auth: "bearer", serve: patched(patch) };
    expect(await probeAgent(options)).toMatchObject({ errors, warnings });
  });

  it.each([
    ["an anonymous alternative", { securityRequirements: [main, {}] }],
    ["a requirement of one skill", { securityRequirements: [], skills: [skill({ securityRequirements: [main] })] }],
  ])("is not contradicted by an open server: %s", async (_, patch) => {
    expect((await probeAgent({ auth: "bearer", enforcedBy: "nothing", serve: patched(patch) })).findings).toEqual([]);
  });
});

describe("a file's extended card", () => {
  it.each([
    ["is open if anyone gets more than the served card has", "open", {}, ["extendedCardOpen"], []],
    ["is not open just because the file is behind", true, { description: "An earlier text." }, [], []],
    ["is undecided if the origin serves another agent's card", "open", { name: "Other" }, [], ["extendedCardDiffers"]],
  ])("%s", async (_, extendedAgentCard, patch, errors, warnings) => {
    const { card: served, origin, urls } = await startAgent({ extendedAgentCard });
    expect(await probeCard({ ...served, ...patch }, { allow: [origin, urls.GRPC] })).toMatchObject({
      errors,
      warnings,
    });
  });
});

it("does not take a served copy that is behind for an extended card that is open", async () => {
  const { findings } = await probeAgent(
    {
      auth: "bearer",
      enforcedBy: "nothing",
      extendedAgentCard: true,
      serve: patched({ description: "An earlier text." }),
    },
    LOGIN,
  );
  expect(findings.map(({ messageId }) => messageId)).toEqual(["notDemanded"]);
});

it("would notice a message, so the absence of effects means something", async () => {
  const { urls, effects } = await startAgent({});
  const message = { messageId: "1", role: "ROLE_USER", parts: [{ text: "Hello" }] };
  const headers = { "content-type": "application/json", "a2a-version": "1.0" };
  await fetch(`${urls["HTTP+JSON"]}/message:send`, { method: "POST", headers, body: JSON.stringify({ message }) });
  expect(effects.splice(0)).toContain("execute");
});
