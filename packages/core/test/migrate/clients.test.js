// Tests fixes by what the official JavaScript SDKs make of a card, before and after.
import { AgentCard } from "@a2a-js/sdk";
import { DefaultAgentCardResolver } from "@a2a-js/sdk/client";
import { ClientFactory } from "a2a-sdk-0.3/client";
import fc from "fast-check";
import { expect, it } from "vitest";
import { anyChange } from "../../../../test/properties/mutations.js";
import { v03Card, validCard } from "../../../../test/properties/valid-cards.js";
import { findingsIn, fixed } from "../../../../test/support/findings.js";
import { forAllAsync } from "../../../../test/support/property.js";
import { fixedIn, inProject } from "./support.js";

const BINDINGS = ["JSONRPC", "HTTP+JSON", "GRPC"];
const listOf = (value) => (Array.isArray(value) ? value : []);
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const entriesOf = (value) => (isObject(value) ? Object.entries(value) : []);
const isUrl = (value) => typeof value === "string" && value.includes(":");

/** What the card and each skill ask for: alternatives such as `["login", "login:read"]`. A split scheme counts as one. */
function requirementsIn(card, key, schemesOf, scopesOf) {
  const needsOf = ([name, value]) => {
    const scheme = name.replace(/_(clientCredentials|authorizationCode)$/, "");
    // The SDK loses a v1.0 scheme that is called `__proto__`, whoever wrote it.
    if (scheme === "__proto__" || !Object.hasOwn(card.securitySchemes ?? {}, name)) return [];
    const scopes = listOf(scopesOf(value)).filter((scope) => typeof scope === "string");
    return [scheme, ...scopes.map((scope) => `${scheme}:${scope}`)];
  };
  return [card, ...listOf(card.skills)].map((owner) => {
    const alternatives = listOf(owner?.[key]).map((each) => entriesOf(schemesOf(each)).flatMap(needsOf));
    return alternatives.length > 0 ? alternatives : [[]];
  });
}

function readWithV1(options) {
  const resolver = new DefaultAgentCardResolver(options);
  return (value) => {
    const card = resolver.normalizeAgentCard(value);
    const interfaces = listOf(card.supportedInterfaces).filter((each) => BINDINGS.includes(each?.protocolBinding));
    return {
      endpoints: interfaces
        .filter(({ url }) => isUrl(url))
        .map(({ url, protocolBinding }) => `${protocolBinding} ${url}`),
      requirements: requirementsIn(
        card,
        "securityRequirements",
        (each) => each?.schemes,
        (scopes) => scopes?.list,
      ),
    };
  };
}

/** The 0.3 client picks its endpoint, and hands the card to the program as it is. */
async function readWithV03(card) {
  const endpoints = [];
  for (const protocolName of BINDINGS) {
    const create = async (url) => isUrl(url) && endpoints.push(`${protocolName} ${url}`);
    await new ClientFactory({ transports: [{ protocolName, create }] }).createFromAgentCard(card).catch(() => {});
  }
  return {
    endpoints,
    requirements: requirementsIn(
      card,
      "security",
      (each) => each,
      (scopes) => scopes,
    ),
  };
}

const CLIENTS = {
  "1.x": readWithV1(),
  "1.x with legacyCompat": readWithV1({ legacyCompat: { enabled: true } }),
  0.3: readWithV03,
};

async function attempt(read, card) {
  try {
    return await read(structuredClone(card));
  } catch {
    return { endpoints: [], requirements: [] };
  }
}

const RULES = [
  "no-v03-fields",
  "no-v03-security",
  "dual-card-consistent",
  "valid-security-requirement",
  "field-casing",
];
const POINTERS = ["/url", "/protocolVersion", "/security", "/securitySchemes", "/skills", "/securityRequirements"];
const options = fc.record(
  {
    target: fc.constantFrom("1.0", "dual", "0.3"),
    migrateTo: fc.constant("1.0"),
    rules: fc.constantFrom(...RULES).map((rule) => ({ [rule]: "off" })),
    ignore: fc
      .record({ rule: fc.constantFrom(...RULES), pointer: fc.constantFrom(...POINTERS), reason: fc.constant("Test") })
      .map((entry) => [entry]),
  },
  { requiredKeys: [] },
);
const anyCard = fc
  .tuple(fc.oneof(v03Card, validCard), fc.array(anyChange, { maxLength: 2 }), fc.constantFrom(null, "1.0", "dual"))
  .map(([{ value }, changes, target]) =>
    changes.reduce((changed, change) => change(changed), target ? fixed(value, { target }) : value),
  );

/** The values of a key, in whatever casing. */
const valuesOf = (owner, name) =>
  entriesOf(owner).flatMap(([key, value]) => (key.replace(/[-_]/g, "").toLowerCase() === name ? [value] : []));

const saysV1 = (value) =>
  [value, ...valuesOf(value, "supportedinterfaces").flat()]
    .flatMap((owner) => valuesOf(owner, "protocolversion"))
    .some((version) => /^v?1(?:\.|$)/i.test(String(version)));

/** A client that misses a misspelled `preferredTransport` speaks JSON-RPC to an address that serves another binding. */
function isServed(value, endpoint) {
  const [preferred = "JSONRPC"] = valuesOf(value, "preferredtransport");
  return endpoint !== `JSONRPC ${value.url}` || "preferredTransport" in value || /^json-?rpc$/i.test(preferred);
}

async function expectNoLoss(client, value, result) {
  const [before, after] = [await attempt(CLIENTS[client], value), await attempt(CLIENTS[client], result)];
  const working = before.endpoints.filter((endpoint) => isServed(value, endpoint));
  expect(after.endpoints, client).toEqual(expect.arrayContaining(working));
  if (working.length === 0) return;
  for (const [owner, alternatives] of after.requirements.entries()) {
    const isAsStrict = (now) => before.requirements[owner].some((old) => old.every((need) => now.includes(need)));
    expect(
      alternatives.filter((now) => !isAsStrict(now)),
      client,
    ).toEqual([]);
  }
}

it("leaves no client worse off after a plain fix, unless the card itself says 1.x", async () => {
  const notV1 = anyCard.filter((value) => !saysV1(value));
  await forAllAsync(notV1, fc.constantFrom(undefined, "<1", ">=0.3", ">=1"), async (value, range) => {
    const result = fixedIn(range ? inProject(range) : {}, value);
    for (const client of Object.keys(CLIENTS)) await expectNoLoss(client, value, result);
  });
}, 600_000);

it("leaves only v0.3 clients behind under any options, and only where the user or the card says 1.x", async () => {
  await forAllAsync(anyCard, options, fc.boolean(), async (value, config, hasOldSdk) => {
    const result = fixedIn(hasOldSdk ? inProject("<1") : {}, value, config);
    const mayMove = config.target ? config.target === "1.0" : config.migrateTo || (saysV1(value) && !hasOldSdk);
    for (const client of Object.keys(CLIENTS)) {
      if (client !== "0.3" || !mayMove || result.url !== undefined) await expectNoLoss(client, value, result);
    }
  });
}, 600_000);

it("gives both generations of clients the same card on the way back from a migration", async () => {
  await forAllAsync(v03Card, async ({ value }) => {
    const migrated = fixed(value, { target: "1.0" });
    const restored = fixed(migrated, { target: "dual" });
    const [original, old] = [await readWithV03(value), await readWithV03(restored)];
    const meaningOf = ({ requirements }) => requirements.map((list) => new Set(list.map(String)));

    expect(old.endpoints).toEqual(original.endpoints);
    expect(meaningOf(old)).toEqual(meaningOf(original));
    expect(AgentCard.fromJSON(restored)).toEqual(AgentCard.fromJSON(migrated));
    expect(findingsIn(restored).filter(({ severity }) => severity === "error")).toEqual([]);
  });
}, 600_000);
