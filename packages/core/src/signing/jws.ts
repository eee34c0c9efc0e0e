import { JsonDocument } from "../json/document.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { parseAddress } from "../model/address.ts";
import type { Entity } from "../model/entity.ts";
import { decodeBase64, encodeBase64url, encodeUtf8 } from "../util/bytes.ts";

/** Decodes base64url as JWS writes it: without padding or white space. */
export function decodeBase64url(text: string): Uint8Array | undefined {
  return /^[\w-]+$/.test(text) && text.length % 4 !== 1 ? decodeBase64(text) : undefined;
}

/** A signature's protected header, if it is a JSON object in base64url. */
export function protectedHeaderOf(signature: Entity<"signature">): JsonObject | undefined {
  const bytes = decodeBase64url(signature.text("protected")?.value ?? "");
  const header = bytes && new JsonDocument(bytes).root?.value;
  return isObject(header) ? header : undefined;
}

/** A parameter of a header or a key, if it is a string that is not empty. */
export function parameter(object: JsonObject | undefined, name: string): string | undefined {
  const value = object?.[name];
  return typeof value === "string" && value !== "" ? value : undefined;
}

export const keyIdOf = (signature: Entity<"signature">): string | undefined =>
  parameter(protectedHeaderOf(signature), "kid");

export const isSecureKeyUrl = (url: string): boolean => parseAddress(url)?.scheme === "https";

/** The bytes that a signature is made over. */
export function signingInput(encodedHeader: string, payload: string): Uint8Array {
  return encodeUtf8(`${encodedHeader}.${encodeBase64url(payload)}`);
}
