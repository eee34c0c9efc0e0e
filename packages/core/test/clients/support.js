import { card, iface, text } from "../../../../test/support/cards.js";
import { profilesNamed } from "../../src/clients/names.ts";
import { predictVerdict } from "../../src/clients/verdict.ts";
import { JsonDocument } from "../../src/json/document.ts";

/** Takes a card as a value or as text. */
export function verdictOf(client, value) {
  const { root, bom } = new JsonDocument(typeof value === "string" ? value : text(value));
  return predictVerdict(profilesNamed([client])[0], root, bom !== "");
}

/** `fails`, `unknown`, or else what goes wrong silently, or else `ok`. */
export function outcomeOf(client, value) {
  const { status, incompatibilities } = verdictOf(client, value);
  return status === "ok" ? (incompatibilities[0]?.reaction ?? status) : status;
}

export const urlAt = (index) => `https://tides.example.com/${index}`;

/** offering("JSONRPC 0.3", "GRPC") is a card with two interfaces, the second without a version. */
export function offering(...offers) {
  const supportedInterfaces = offers.map((offer, index) => {
    const [protocolBinding, protocolVersion] = offer.split(" ");
    return iface({ url: urlAt(index), protocolBinding, protocolVersion });
  });
  return card({ supportedInterfaces });
}
