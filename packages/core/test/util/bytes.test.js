import { describe, expect, it } from "vitest";
import { byteLength, decodeBase64, encodeBase64url, textOf } from "../../src/util/bytes.ts";

describe("bytes, as Node's Buffer has them", () => {
  it.each(["", "a", "ab", "abc", "???>>>", "é€😀", "\uD800"])("encodes and measures %j", (text) => {
    expect(encodeBase64url(text)).toBe(Buffer.from(text).toString("base64url"));
    expect(byteLength(text)).toBe(Buffer.byteLength(text));
  });

  it.each(["", "Y", "YQ", "YQ==", "YWJjZ", "Pz8_Pj4-", "Pz8/Pj4+", "YW Jj\n"])("decodes %j", (text) => {
    expect([...decodeBase64(text)]).toEqual([...Buffer.from(text, "base64")]);
  });

  it("drops a byte order mark from text and from bytes", () => {
    expect([textOf("\uFEFFé"), textOf(Buffer.from("\uFEFFé"))]).toEqual(["é", "é"]);
  });
});
