import { Ajv } from "ajv";
import { expect, it } from "vitest";
import { apiKey, bearer, card, oauth, secured, skill, text, v03 } from "../../../../test/support/cards.js";
import { read, ROOT } from "../../../../test/support/folder.js";

const shipped = (name) => JSON.parse(read(ROOT, name));
const isValid = new Ajv().compile(shipped("schema.json"));
const accepts = (value) => isValid(JSON.parse(text(value)));

it.each([card({ $schema: "./schema.json", "x-team": 1 }), secured(oauth(), ["read"]), secured(apiKey())])(
  "the shipped schema accepts valid card %#",
  (value) => expect(accepts(value)).toBe(true),
);

it.each([
  ["an empty object", {}],
  ["a v0.3 card", v03()],
  ["empty tags", card({ skills: [skill({ tags: [] })] })],
  ["two wrappers", secured({ ...bearer, ...apiKey() })],
  ["a requirement without its wrapper", secured(bearer, [], { securityRequirements: [{ auth: [] }] })],
])("the shipped schema refuses %s", (_, value) => expect(accepts(value)).toBe(false));

it("describes every field, for completion in an editor", () => {
  const schema = shipped("schema.json");
  const fields = [schema, ...Object.values(schema.definitions)].flatMap(({ properties }) => Object.values(properties));
  expect(fields.filter(({ description }) => !description)).toEqual([]);
});
