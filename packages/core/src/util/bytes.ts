// Bytes without Node's `Buffer`, which a browser lacks.
const encoder = new TextEncoder();
const decoder = new TextDecoder();

export const encodeUtf8 = (text: string): Uint8Array => encoder.encode(text);

/** Drops a byte order mark, and reads what is not UTF-8 as U+FFFD. */
export const textOf = (content: string | Uint8Array): string =>
  typeof content === "string" ? content.replace(/^\uFEFF/, "") : decoder.decode(content);

/** The size of text is that of its UTF-8. */
export const byteLength = (content: string | Uint8Array): number =>
  (typeof content === "string" ? encodeUtf8(content) : content).length;

/** Reads base64 and base64url, with or without padding, and skips other characters. */
export function decodeBase64(text: string): Uint8Array {
  const digits = text
    .replaceAll("-", "+")
    .replaceAll("_", "/")
    .replace(/=.*|[^A-Za-z\d+/]/gs, "");
  // One digit left over holds less than a byte, and `atob` refuses it.
  const binary = atob(digits.length % 4 === 1 ? digits.slice(0, -1) : digits);
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}

/** Without padding. Text is encoded as UTF-8. */
export function encodeBase64url(content: string | Uint8Array): string {
  const bytes = typeof content === "string" ? encodeUtf8(content) : content;
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}
