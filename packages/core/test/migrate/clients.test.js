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
  .tuple(fc.oneof(v03Card, validCard), fc.array(anyChange, { maxLength: 2 }), fc.boolean())
  .map(([{ value }, changes, isMigrated]) =>
    changes.reduce((changed, change) => change(changed), isMigrated ? fixed(value, { target: "1.0" }) : value),
  )
  // Clients skip a misspelled endpoint field, so the fix that respells it rightly changes what they read.
  .filter(
    (value) =>
      !Object.keys(value).some((key) => /^(?:preferred_|additional_|Preferred|Additional|PREF|ADDI)/.test(key)),
  );

it("leaves no client with fewer endpoints or weaker requirements, under any options", async () => {
  await forAllAsync(anyCard, options, fc.boolean(), async (value, config, hasOldSdk) => {
    const result = fixedIn(hasOldSdk ? inProject("<1") : {}, value, config);
    for (const [client, read] of Object.entries(CLIENTS)) {
      const [before, after] = [await attempt(read, value), await attempt(read, result)];
      // Leaving v0.3 clients behind is what a move to the v1.0 layout is for.
      const mayMove = config.target === "1.0" || (!config.target && (config.migrateTo || !hasOldSdk));
      if (client === "0.3" && mayMove && result.url === undefined) continue;

      expect(after.endpoints, client).toEqual(expect.arrayContaining(before.endpoints));
      if (before.endpoints.length === 0) continue;
      for (const [owner, alternatives] of after.requirements.entries()) {
        const isAsStrict = (now) => before.requirements[owner].some((old) => old.every((need) => now.includes(need)));
        expect(
          alternatives.filter((now) => !isAsStrict(now)),
          client,
        ).toEqual([]);
      }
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
