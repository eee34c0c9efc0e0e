import { AgentCard } from "@a2a-js/sdk";
import { expect, it } from "vitest";
import { v03Card } from "../../../../../test/properties/valid-cards.js";
import { fixed } from "../../../../../test/support/findings.js";
import { forAll } from "../../../../../test/support/property.js";
import { chooser, faultyV03Card, faultyV1Card } from "../code/harness.js";
import { printProgram } from "./print.js";
import { agreesWithJson, exportsOf, findingsIn, fixedText, IMPORT, requiring } from "./support.js";

const run = (programs) => programs.map((program) => exportsOf(program).card);
const bySdk = (value) => AgentCard.toJSON(AgentCard.fromJSON(value));

const untyped = (value, choose) =>
  printProgram(value, choose, (code) =>
    choose(`export const card = ${code};`, `const build = () => (${code});\nexport const card = build();`),
  );

const typed = (value, choose) =>
  printProgram(value, choose, (code) =>
    choose(
      `${IMPORT}export const card: AgentCard = ${code};`,
      `${IMPORT}export const card = ${code} satisfies AgentCard;`,
      `${IMPORT}function build(): AgentCard { return ${code}; }\nexport const card = build();`,
    ),
  );

const isObject = (value) => value?.constructor === Object;
const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

/** Gives each scheme the `$case` form of SDK 1.x. */
function withCases(card) {
  const asCase = (holder, union, change = (value) => value) => {
    const entries = isObject(union) ? Object.entries(union) : [];
    return entries.length === 1 ? { [holder]: { $case: entries[0][0], value: change(entries[0][1]) } } : union;
  };
  const withFlow = (body) => (body?.flows ? { ...body, flows: asCase("flow", body.flows) } : body);
  if (!isObject(card.securitySchemes)) return card;
  return { ...card, securitySchemes: mapValues(card.securitySchemes, (scheme) => asCase("scheme", scheme, withFlow)) };
}

// Without a type, only its shape makes an object a card.
const keepsShape = ({ value }) =>
  typeof value.name === "string" && Array.isArray(value.skills) && (value.url ?? value.supportedInterfaces);

it("gives an untyped object the findings and the fixes of its JSON form", () => {
  agreesWithJson({ cards: faultyV1Card.filter(keepsShape), print: untyped, run });
});

it("migrates an untyped object as it does its JSON form", () => {
  agreesWithJson({ cards: v03Card.map(({ value }) => ({ value, target: "1.0" })), print: untyped, run });
});

it("gives a card of SDK 0.3 the findings and the fixes of its JSON form", () => {
  agreesWithJson({ cards: faultyV03Card, print: typed, run, files: requiring("^0.3.5") });
});

it("gives a card of SDK 1.x the findings of its JSON form", () => {
  const cards = faultyV1Card.filter(
    ({ value }) => !/_security_scheme|_credentials|_code|security_schemes/.test(JSON.stringify(value)),
  );
  const normalise = (card) => withCases({ ...card, securitySchemes: undefined });
  agreesWithJson({
    cards,
    print: (value, choose) => typed(withCases(value), choose),
    run,
    normalise,
    files: requiring("^1.0.0"),
  });
});

it("migrates a card of SDK 0.3 to what SDK 1.x reads from the migrated JSON", () => {
  const options = { files: requiring("^1.0.0") };
  let migrated = 0;
  // The SDK itself loses a scheme of this name.
  const cards = v03Card.filter(({ value }) => !Object.hasOwn(value.securitySchemes, "__proto__"));
  forAll(cards, chooser, ({ value }, createChoose) => {
    const text = typed(value, createChoose());
    const { fixable, message } = findingsIn(text, options).find(({ rule }) => rule === "sdk-usage");
    if (!fixable) {
      expect(message, text).toMatch(/several OAuth flows/);
      return;
    }
    const program = fixedText(text, options);
    expect(AgentCard.toJSON(exportsOf(program).card), program).toEqual(
      bySdk(fixed(value, { target: "1.0", migrateTo: "1.0" })),
    );
    expect(program.split("// A note").length).toBe(text.split("// A note").length);
    expect(
      findingsIn(program, options).filter(({ severity }) => severity === "error"),
      program,
    ).toEqual([]);
    migrated++;
  });
  expect(migrated).toBeGreaterThan(0);
});
