import { describe, expect, it } from "vitest";
import { at, card, machineFlow, oauth, secured, v03 } from "../../../../../test/support/cards.js";
import { findingsIn, fixed, rulesIn, suggested } from "../../../../../test/support/findings.js";

const verdictsOn = (value, config) => findingsIn(value, config).map(({ rule, messageId }) => `${rule} ${messageId}`);
const OLD = { target: "0.3" };

describe("require-https", () => {
  it("reports interfaces and authentication URLs in either layout, and no links", () => {
    const url = "http://tides.example.com/a";
    expect(rulesIn(at({ url }))).toEqual(["require-https"]);
    expect(rulesIn(v03({ url }), OLD)).toEqual(["require-https"]);
    expect(rulesIn(secured(oauth({ clientCredentials: { ...machineFlow, tokenUrl: url } })))).toEqual([
      "require-https",
    ]);
    expect(rulesIn(secured({ openIdConnectSecurityScheme: { openIdConnectUrl: url } }))).toEqual(["require-https"]);
    expect(rulesIn(card({ documentationUrl: url }))).toEqual([]);
  });

  it("reports any other scheme in an authentication URL", () => {
    const withUrl = (openIdConnectUrl) => secured({ openIdConnectSecurityScheme: { openIdConnectUrl } });
    expect(suggested(withUrl("htps://example.com/a"), "require-https")).toEqual([withUrl("https://example.com/a")]);
  });

  it.each([
    ["HTTP://example.com:80/a:80", "https://example.com/a:80"],
    ["http://example.com:8080", "https://example.com:8080"],
  ])("suggests https for %s, and does not fix it", (url, secure) => {
    expect(suggested(at({ url }), "require-https")).toEqual([at({ url: secure })]);
    expect(fixed(at({ url }))).toEqual(at({ url }));
  });
});

describe("no-private-host", () => {
  const hosts = {
    loopback: [
      "LOCALHOST.",
      "app.localhost",
      "127.1",
      "2130706433",
      "0x7f.1",
      "0177.0.0.1",
      "[::1]",
      "[::ffff:127.0.0.1]",
      "%6cocalhost",
    ],
    private: [
      "10.1.2.3",
      "172.31.0.1",
      "192.168.0.4",
      "100.64.0.1",
      "[fd00::1]",
      "nas.local",
      "a.corp.internal",
      "a.10-0-0-1.nip.io",
    ],
    linkLocal: ["169.254.1.1", "[fe80::1]"],
    cluster: [
      "tides:8080",
      "tides.default:8080",
      "tides.default.svc",
      "tides.default.svc.cluster.local",
      "host.docker.internal",
    ],
    tunnel: ["a1.ngrok-free.app", "a-b.trycloudflare.com"],
  };

  it.each(Object.entries(hosts))("is the only finding for a %s host", (kind, names) => {
    for (const host of names)
      expect(verdictsOn(at({ url: `http://${host}/a2a` })), host).toEqual([`no-private-host ${kind}`]);
  });

  it.each([
    "172.32.0.1",
    "203.0.113.7",
    "[2001:db8::1]",
    "localhost.example.com",
    "internal.example.com",
    "example.glocal",
    "10.example.com",
  ])("accepts %s", (host) => expect(rulesIn(at({ url: `https://${host}/a2a` }))).toEqual([]));

  it("reads gRPC addresses and links, but not the names of a custom binding", () => {
    expect(rulesIn(at({ url: "dns:///tides:50051", protocolBinding: "GRPC" }))).toEqual(["no-private-host"]);
    expect(rulesIn(card({ iconUrl: "http://localhost/a.png" }))).toEqual(["no-private-host"]);
    expect(rulesIn(at({ url: "bus://acme/tides", protocolBinding: "urn:example:bus" }))).toEqual([]);
  });

  it("leaves a listen address to interface-url", () => {
    expect(rulesIn(at({ url: "http://0.0.0.0:80" }))).toEqual(["interface-url"]);
  });
});

describe("suspicious-endpoint", () => {
  it.each([
    ["https://example.com/.well-known/agent.json?v=2", "file"],
    ["https://github.com/acme/tides", "repository"],
    ["https://example.com/api/mcp/", "mcp"],
    ["https://mcp.example.com/sse", "mcp"],
  ])("reports %s", (url, kind) => expect(verdictsOn(at({ url }))).toEqual([`suspicious-endpoint ${kind}`]));

  it.each([
    "https://example.com/a2a/json",
    "https://example.com/mcp/a2a",
    "https://example.com/sse",
    "https://gitlab.com/api/v4/a2a",
  ])("accepts %s", (url) => expect(rulesIn(at({ url }))).toEqual([]));

  it("leaves custom bindings and links alone", () => {
    expect(rulesIn(at({ url: "https://example.com/mcp", protocolBinding: "urn:example:mcp" }))).toEqual([]);
    expect(rulesIn(card({ documentationUrl: "https://github.com/acme/tides" }))).toEqual([]);
  });
});

describe("no-placeholder", () => {
  it.each([
    ["${BASE_URL}/a2a", "${BASE_URL}"],
    ["http://{{ .Values.host }}/mcp", "{{ .Values.host }}"],
    ["https://<your-host>/a2a", "<your-host>"],
    ["http://localhost:$PORT", "$PORT"],
    ["https://api.$DOMAIN/a2a", "$DOMAIN"],
    ["https://YOUR_DOMAIN/a2a", "YOUR_DOMAIN"],
    ["https://YOUR-APP.example.com", "YOUR-APP"],
    ["https://<%= host %>/a2a", "<%= host %>"],
    ["https://[your-domain]/a2a", "[your-domain]"],
    ["https://%HOST%/a2a", "%HOST%"],
  ])("is the only finding for %s", (url, placeholder) => {
    expect(findingsIn(at({ url }))).toMatchObject([{ rule: "no-placeholder", data: { placeholder } }]);
  });

  it.each([{ name: "{{name}}" }, { version: "@project.version@" }, { version: "$VERSION" }, { iconUrl: "__ICON__" }])(
    "reports %o",
    (patch) => expect(rulesIn(card(patch))).toEqual(["no-placeholder"]),
  );

  it.each([
    { name: "$TIDE <beta> for 100% of YOUR needs" },
    { description: "Fills in {{name}} and ${VAR}." },
    { documentationUrl: "https://example.com/$metadata/%C3%A9/%EF%BB%BF" },
    { documentationUrl: "https://example.com/api#/paths/~1tides~1{id}" },
    { iconUrl: "data:image/svg+xml,<svg>{a}</svg>" },
  ])("accepts %o", (patch) => expect(rulesIn(card(patch))).toEqual([]));
});
