import { unescape } from "node:querystring";
import { resolveEscapes } from "@agent-card-lint/core";
import type { Header } from "./headers.ts";

const CREDENTIAL_NAME = /auth|cookie|token|secret|passw|credential|session|signature|assertion|jwt|key\b/i;
/** A long value is taken for a credential under any name, such as `X-Bf-Vk`, unless it is a URL or words like `eu-west-1`. */
const TOKEN = /^(?!https?:|[a-z]+(?:[-._](?:[a-z]+|\d{1,4}))*$)\S{12,}$/i;
const PUBLIC_NAME = /host|tenant|version|agent|prefix|path|type|accept|id$/i;
/** A shorter value could appear in a card by chance. */
const SHORTEST_CREDENTIAL = 8;
/** What goes before the credential in `Bearer …` and in `session=…`. */
const LABEL = /^(?:\S+ +|[\w.-]+=(?=[^=]))/;
/** How many layers of encoding to undo. A URL in another's query, inside a JSON string, has three. */
const MOST_ENCODINGS = 3;

/** Forms write a space as `+`, and a URL's host loses its capitals. */
const comparable = (text: string): string => text.replaceAll("+", " ").toLowerCase();

/** The text as it is, and with each layer of JSON escapes and percent-encoding taken off. */
function readingsOf(text: string): string[] {
  const readings = [text];
  let reading = text;
  for (let layer = 0; layer < MOST_ENCODINGS; layer++) {
    const unescaped = resolveEscapes(reading);
    reading = unescape(unescaped);
    readings.push(unescaped, reading);
  }
  return [...new Set(readings)].map(comparable);
}

/** The token of `Authorization: Bearer …`, or each value of a `Cookie`. None for a header such as `X-Tenant`, which a card may repeat. */
export function credentialsIn([name, value]: Header): string[] {
  const isCredential = CREDENTIAL_NAME.test(name) || (TOKEN.test(value) && !PUBLIC_NAME.test(name));
  if (!isCredential) return [];
  const parts = [...new Set([value, ...value.split(";")])].map((part) => part.trim().replace(LABEL, ""));
  return parts.filter(({ length }) => length >= SHORTEST_CREDENTIAL).flatMap((part) => [part, unescape(part)]);
}

/** The first header whose credential a text repeats, as it is or encoded. */
export function findEchoed(headers: Header[], text: string): Header | undefined {
  const readings = headers.length > 0 ? readingsOf(text) : [];
  const isRepeated = (credential: string) => readings.some((reading) => reading.includes(comparable(credential)));
  return headers.find((header) => credentialsIn(header).some(isRepeated));
}
