import { describe, expect, it } from "vitest";
import { at, card, skill, text } from "../../../../test/support/cards.js";
import { findingsIn, fixedText, marksIn, rulesIn, suggested } from "../../../../test/support/findings.js";
import { lint } from "../../../library/src/index.ts";

describe("ownFields", () => {
  const config = { ownFields: ["author", "price", "title", "extensions"] };

  it("accepts its keys in any object, and still reports others", () => {
    const value = card({ author: "Port", iconURI: "https://example.com/i.png", skills: [skill({ price: 1 })] });
    expect(marksIn(value, config)).toEqual(['no-unknown-fields "iconURI"']);
  });

  it.each(["autor", "Author"])("suggests an own field for %s", (key) => {
    expect(suggested(card({ [key]: "Port" }), "no-unknown-fields", config)).toEqual([card({ author: "Port" })]);
  });

  it("keeps a fix from moving one", () => {
    const value = card({ extensions: [{ uri: "urn:a:b" }] });
    expect(fixedText(value, config)).toBe(text(value));
  });

  it("asks for a required field, and not to rename the own key that resembles it", () => {
    const value = card({ skills: [skill({ name: undefined, title: "Tides" })] });
    expect(findingsIn(value, config)).toMatchObject([
      { rule: "required-fields", messageId: "missing", suggestions: [] },
    ]);
  });

  it("is an option of the library, which refuses a pointer", () => {
    expect(lint(text(card({ author: "Port" })), config)).toEqual([]);
    expect(() => lint("{}", { ownFields: ["/author"] })).toThrow("not a pointer");
  });
});

describe("an ignore pointer", () => {
  const ignoring = (pointer) => ({ ignore: [{ rule: "required-fields", pointer, reason: "Set at run time." }] });
  const missingIn = (value, pointer) =>
    findingsIn(value, ignoring(pointer)).map((finding) => `${finding.pointer} ${finding.data.name}`);
  const lacksTwo = card({ skills: [skill({ tags: undefined, description: undefined })] });

  it("names one missing field, and hides no other", () => {
    expect(missingIn(card({ supportedInterfaces: undefined, version: undefined }), "/supportedInterfaces")).toEqual([
      " version",
    ]);
    expect(rulesIn(at({ url: undefined }), ignoring("/supportedInterfaces/*/url"))).toEqual([]);
    expect(missingIn(lacksTwo, "/skills/tides/tags")).toEqual(["/skills/0 description"]);
  });

  it("covers every missing field of the object that it names", () => {
    expect(missingIn(lacksTwo, "/skills/tides")).toEqual([]);
  });

  it.each(["/skills/0/*", "/skills/1/tags", "/tags", "/skills/0/tags/0"])("%s names none of them", (pointer) => {
    expect(missingIn(lacksTwo, pointer)).toHaveLength(2);
  });
});
