// A card is written as JavaScript with one value or key hidden behind a parameter, and is held against its JSON form.
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadFrontEnd } from "../../packages/core/src/index.ts";
import { findingsIn, fixed, fixedText } from "../support/findings.js";
import { forAll } from "../support/property.js";
import { anyChange, oneMistake, placesIn } from "./mutations.js";
import { validCard } from "./valid-cards.js";

const file = { frontEnd: await loadFrontEnd("card.js"), isDiscovered: true };

const config = fc.record(
  { target: fc.constantFrom("1.0", "dual", "0.3"), migrateTo: fc.constant("1.0"), extends: fc.constant("all") },
  { requiredKeys: [] },
);
const messyCard = fc
  .tuple(validCard, fc.array(fc.oneof(anyChange, oneMistake), { maxLength: 3 }))
  .map(([{ value }, changes]) =>
    JSON.parse(JSON.stringify(changes.reduce((changed, change) => change(changed), value))),
  )
  .filter((value) => !findingsIn(value).some(({ rule }) => rule === "is-agent-card"))
  // A skill with interfaces is a second card in code. Which of two spellings stays depends on the order of the fixes.
  .filter((value) => !placesIn(value).some(({ key, path }) => key === "supportedInterfaces" && path.length > 1))
  .filter((value) => !placesIn(value).some(({ key }) => /^[A-Z]+$/.test(key)))
  // A dual card keeps its v0.3 flows as they are spelled when they are copied, which also depends on that order.
  .filter((value) => !placesIn(value).some(({ key, path }) => path.includes("flows") && /_|^[A-Z]/.test(key)));

/** `{ "a": hidden }` hides a value. `{ ...hidden }` hides a key, and `[1, ...hidden]` the end of a list. */
function hide(card, { parent, key, value }, asSpread) {
  const print = (node) => {
    if (typeof node !== "object" || node === null) return JSON.stringify(node);
    const isList = Array.isArray(node);
    const entries = Object.entries(node).flatMap(([name, entry]) => {
      const prefix = isList ? "" : `[${JSON.stringify(name)}]: `.replace(/^\[("(?!__proto__).*)\]/, "$1");
      if (node !== parent) return prefix + print(entry);
      if (asSpread && (isList ? Number(name) >= Number(key) : name === key)) return [];
      return prefix + (name === key ? "hidden" : print(entry));
    });
    if (node === parent && asSpread) entries[isList ? "push" : "unshift"]("...hidden");
    return isList ? `[${entries.join(", ")}]` : `{\n${entries.join(",\n")}\n}`;
  };
  const spread = Array.isArray(parent) ? parent.slice(Number(key)) : { [key]: value };
  return { code: `function card(hidden) {\nreturn ${print(card)};\n}\n`, hidden: asSpread ? spread : value };
}

const hiddenCard = fc.tuple(messyCard, fc.array(fc.tuple(fc.nat(), fc.boolean()), { minLength: 6, maxLength: 6 }));

function* hidingsOf([card, picks]) {
  const places = placesIn(card);
  for (const [pick, asSpread] of picks) yield { card, ...hide(card, places[pick % places.length], asSpread) };
}

const reveal = (code, hidden) => JSON.parse(JSON.stringify(new Function(`${code}; return card;`)()(hidden)));
/** A fix drops a null, and carries along an unknown value that turns out to be one. Clients read both alike. */
const withoutNulls = (card) => JSON.parse(JSON.stringify(card, (_, value) => value ?? undefined));
const keyOf = ({ rule, pointer }) => `${rule} ${pointer}`;

it("finds nothing in a card with an unknown that it would not find in the whole card", () => {
  forAll(hiddenCard, config, (hidings, options) => {
    const known = new Set(findingsIn(hidings[0], options).map(keyOf));
    for (const { code } of hidingsOf(hidings)) {
      const added = findingsIn(code, options, file).filter((finding) => !known.has(keyOf(finding)));
      expect(added.map(keyOf), code).toEqual([]);
    }
  });
});

it("makes only fixes that the whole card gets too", () => {
  forAll(hiddenCard, config, (hidings, options) => {
    for (const { code, hidden } of hidingsOf(hidings)) {
      const output = fixedText(code, options, file);
      if (output === code) continue;
      // A spread moves its key to the front, and the first OAuth flow keeps its scheme's name.
      const whole = withoutNulls(fixed(reveal(code, hidden), options));
      // What was withheld, or lies in the hidden value, is fixed once that is revealed.
      expect(withoutNulls(fixed(reveal(output, hidden), options)), `${code}\n${output}`).toEqual(whole);
    }
  });
});
