import { describe, expect, it } from "vitest";
import { at, card, machineFlow, oauth, secured } from "../../../../../test/support/cards.js";
import { findingsIn, rulesIn, suggested } from "../../../../../test/support/findings.js";

const PUBLIC = "https://tides.example.com/.well-known/agent-card.json";
const WEBSOCKET = "https://a2a-protocol.org/bindings/experimental-websocket/v1";

function verdictsOn(value, url, redirectedTo) {
  const served = { url, redirectedTo, contentType: "application/json", cacheControl: "max-age=60", etag: '"1"' };
  return findingsIn(value, { rules: { "served-card": "off" } }, { served }).map(
    ({ severity, rule, messageId }) => `${severity} ${rule} ${messageId}`,
  );
}

describe("a card from a public host", () => {
  const UNREACHABLE = ["error interface-url outOfReach"];
  const OTHER_PORT = ["warning no-private-host otherPort"];

  it.each([
    [{ url: "http://localhost:9000/" }, UNREACHABLE],
    [{ url: "http://10.0.0.5/a2a" }, UNREACHABLE],
    [{ url: "http://tides.default.svc/a2a" }, UNREACHABLE],
    [{ url: "[::1]:50051", protocolBinding: "GRPC" }, UNREACHABLE],
    [{ url: "https://tides.example.com:8080/a2a" }, OTHER_PORT],
    [{ url: "https://tides.example.com:443/a2a" }, []],
    [{ url: "https://api.example.com:8443/a2a" }, []],
    [{ url: "tides.example.com:50051", protocolBinding: "GRPC" }, []],
    [{ url: "wss://tides.example.com:8443/", protocolBinding: WEBSOCKET }, []],
  ])("with the interface %j gives %j", (declared, expected) => {
    expect(verdictsOn(at(declared), PUBLIC)).toEqual(expected);
  });

  it("has an error for a local token URL, and only a warning for a local icon", () => {
    const flows = { clientCredentials: { ...machineFlow, tokenUrl: "http://localhost:8180/token" } };
    expect(verdictsOn(secured(oauth(flows), ["read"]), PUBLIC)).toEqual(["error valid-url outOfReach"]);
    expect(verdictsOn(card({ iconUrl: "http://localhost/a.png" }), PUBLIC)).toEqual([
      "warning no-private-host loopback",
    ]);
  });

  it.each([
    ["a tunnel", "https://a1.ngrok-free.app/", undefined, UNREACHABLE],
    ["a private host", "http://10.0.0.5/", undefined, ["warning no-private-host loopback"]],
    ["a redirect to a private host", PUBLIC, "https://10.0.0.5/", ["warning no-private-host loopback"]],
  ])("is told from one that came through %s", (_, url, redirectedTo, expected) => {
    expect(verdictsOn(at({ url: "http://localhost:9000/" }), url, redirectedTo)).toEqual(expected);
  });
});

describe("the WebSocket binding", () => {
  const over = (url) => at({ url, protocolBinding: WEBSOCKET });

  it.each(["ws://tides.example.com:80/ws", "https://tides.example.com/ws"])("needs wss in place of %s", (url) => {
    expect(rulesIn(over(url))).toEqual(["require-https"]);
    expect(suggested(over(url), "require-https")).toEqual([over("wss://tides.example.com/ws")]);
  });

  it("may use ws in local development", () => {
    expect(rulesIn(over("ws://localhost:9000/ws"))).toEqual(["no-private-host"]);
  });

  it("is suggested for its plain name", () => {
    const url = "wss://tides.example.com/ws";
    expect(suggested(at({ url, protocolBinding: "WEBSOCKET" }), "known-binding")).toEqual([over(url)]);
  });
});
