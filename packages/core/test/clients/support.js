import { card, iface, text } from "../../../../test/support/cards.js";
import { profilesNamed } from "../../src/clients/names.ts";
import { predictVerdict } from "../../src/clients/verdict.ts";
import { JsonDocument } from "../../src/json/document.ts";

/** Takes a card as a value or as text. */
export function verdictOf(client, value, served) {
  const { root, bom } = new JsonDocument(typeof value === "string" ? value : text(value));
  return predictVerdict(profilesNamed([client])[0], root, bom !== "", served);
}

/** `fails`, `unknown`, or else what goes wrong silently, or else `ok`. */
export function outcomeOf(client, value, served) {
  const { status, incompatibilities } = verdictOf(client, value, served);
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

const capitalised = (key) => key.replace(/^./, (initial) => initial.toUpperCase());
const snakeCase = (key) => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);

/** Every copy of a value in which one member is removed, respelled or of another type. URLs stay as they are. */
export function* mutationsOf(value) {
  if (typeof value !== "object") return;
  for (const [key, member] of Object.entries(value)) {
    if (key === "url") continue;
    for (const other of [null, 1, "text", [], {}, ...mutationsOf(member)]) {
      yield Array.isArray(value) ? value.with(Number(key), other) : { ...value, [key]: other };
    }
    if (Array.isArray(value)) continue;
    const without = { ...value, [key]: undefined };
    yield* [without, { ...without, [capitalised(key)]: member }, { ...without, [snakeCase(key)]: member }];
  }
}
