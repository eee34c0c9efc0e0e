import { expect, it } from "vitest";
import { compare } from "../../../library/src/index.ts";
import { FIELDS } from "../../src/spec/fields.ts";

const SCALARS = {
  string: ["a", "b"],
  url: ["https://a.example.com/", "https://b.example.com/"],
  boolean: [false, true],
  data: [{ a: 1 }, { a: 2 }],
};

/** For each field below a type: its path, and two values of the type that differ only there. */
function pairsOf(type) {
  if (typeof type === "string") return [["", ...SCALARS[type]]];
  if (type.list) return pairsOf(type.list).map(([path, a, b]) => [path, [a], [b]]);
  if (type.map) return pairsOf(type.map).map(([path, a, b]) => [path, { key: a }, { key: b }]);
  const fields = Object.entries(FIELDS[type.object]);
  const required = fields.filter(([, { presence }]) => presence === "required");
  const rest = Object.fromEntries(required.map(([name, field]) => [name, pairsOf(field.type)[0][1]]));
  return fields.flatMap(([name, field]) =>
    pairsOf(field.type).map(([path, a, b]) => [`/${name}${path}`, { ...rest, [name]: a }, { ...rest, [name]: b }]),
  );
}

it.each(pairsOf({ object: "card" }))("notices a change to %s", (_, before, after) => {
  const ids = compare(JSON.stringify(before), JSON.stringify(after)).map(({ id }) => id);
  expect(ids).not.toEqual([]);
  expect(ids).not.toContain("not-compared");
});
