import { describe, expect, it } from "vitest";
import { card, dual, iface, migrated, text, URL_A, URL_B, v03 } from "../../../../test/support/cards.js";
import { findingsIn, fixed, fixedText, rulesIn, suggested } from "../../../../test/support/findings.js";

const old = (patch) => iface({ protocolVersion: "0.3", ...patch });
const REST = { url: URL_B, protocolBinding: "HTTP+JSON" };
const interfacesOf = (value, config) => fixed(value, config).supportedInterfaces;

describe("a card without supportedInterfaces", () => {
  it("is not also told that the list is missing", () => {
    expect(rulesIn(v03())).toEqual(["no-v03-fields", "no-v03-fields"]);
    expect(findingsIn(v03())[0].message).toMatch(/--migrate-to 1\.0/);
  });

  it("keeps the version that it declared, and is reminded to upgrade", () => {
    expect(fixed(v03())).toEqual(dual());
    expect(fixed(v03(), { target: "1.0" })).toEqual(migrated());
    expect(rulesIn(fixedText(v03()))).toEqual(["prefer-v1-interface"]);
  });

  it.each([
    [undefined, undefined, "0.3"],
    ["0.2.9", undefined, "0.2"],
    ["1.0", undefined, "1.0"],
    ["0.3.0", "1.0", "1.0"],
    ["latest", "1.0", "1.0"],
  ])("declaring %s, with migrateTo %s, speaks %s", (protocolVersion, migrateTo, spoken) => {
    expect(interfacesOf(v03({ protocolVersion }), { migrateTo })).toEqual([iface({ protocolVersion: spoken })]);
  });

  it("keeps the order of further interfaces and their own keys, and drops repeats", () => {
    const additionalInterfaces = [
      { url: URL_B, transport: "HTTP+JSON", "x-region": "eu" },
      { url: URL_A, transport: "JSONRPC", "x-main": true },
    ];
    expect(interfacesOf(v03({ preferredTransport: "jsonrpc", additionalInterfaces }), { target: "1.0" })).toEqual([
      old({ "x-main": true }),
      old({ ...REST, "x-region": "eu" }),
    ]);
  });

  it("invents no binding for a further interface", () => {
    expect(interfacesOf(v03({ additionalInterfaces: [{ url: URL_B }] }))[1]).toEqual({
      url: URL_B,
      protocolVersion: "0.3",
    });
  });

  it("reads old fields in snake_case", () => {
    const value = v03({ protocolVersion: undefined, protocol_version: "0.2.5", preferred_transport: "HTTP+JSON" });
    expect(interfacesOf(value)).toEqual([iface({ protocolBinding: "HTTP+JSON", protocolVersion: "0.2" })]);
  });

  it.each([
    ["an unreadable version", { protocolVersion: "latest" }],
    ["interfaces that are no objects", { additionalInterfaces: [URL_B] }],
    ["a URL under two spellings", { URL: URL_B }],
  ])("is left whole with %s", (_, patch) => expect(fixedText(v03(patch))).toBe(text(v03(patch))));
});

describe("a card that has both layouts", () => {
  it("drops an old endpoint that an interface covers", () => {
    expect(fixed(card({ url: URL_A, preferredTransport: "JSONRPC" }))).toEqual(card());
  });

  it("fills missing versions from the top level", () => {
    const supportedInterfaces = [iface({ protocolVersion: undefined })];
    expect(fixed(card({ supportedInterfaces, protocolVersion: "1.0.0" }))).toEqual(card());
  });

  it.each([
    ["URL", { url: URL_B }, old({ url: URL_B })],
    ["binding", { url: URL_A, preferredTransport: "HTTP+JSON" }, old({ protocolBinding: "HTTP+JSON" })],
    ["version", { url: URL_A, protocolVersion: "0.3.0" }, old()],
  ])("offers to append or drop one whose %s is in no interface", (_, patch, appended) => {
    expect(fixedText(card(patch))).toBe(text(card(patch)));
    expect(suggested(card(patch), "no-v03-fields")).toEqual([
      card({ supportedInterfaces: [iface(), appended] }),
      card(),
    ]);
  });

  it("renames transport in an interface, unless the binding differs", () => {
    const withInterface = (patch) => card({ supportedInterfaces: [iface(patch)] });
    expect(fixed(withInterface({ protocolBinding: undefined, transport: "JSONRPC" }))).toEqual(card());
    expect(findingsIn(withInterface({ transport: "HTTP+JSON" }))).toMatchObject([{ fixable: false }]);
  });
});

describe.each(["supportsAuthenticatedExtendedCard", "supportsExtendedAgentCard"])("%s", (flag) => {
  it("moves into capabilities", () => {
    expect(fixed(card({ [flag]: false }))).toEqual(
      card({ capabilities: { streaming: true, extendedAgentCard: false } }),
    );
  });

  it("stays where the new flag disagrees", () => {
    const value = card({ [flag]: true, capabilities: { extendedAgentCard: false } });
    expect(fixedText(value)).toBe(text(value));
  });
});
