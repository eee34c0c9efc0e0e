import fc from "fast-check";
import { expect, test } from "vitest";
import { oneMistake } from "../../../../../test/properties/mutations.js";
import { v03Card, v1Card } from "../../../../../test/properties/valid-cards.js";
import { lacks } from "../../../../../test/support/programs.js";
import { forAll } from "../../../../../test/support/property.js";
import { chooser, faultyV03Card, faultyV1Card } from "../code/harness.js";
import { printPython } from "./print.js";
import { agreesWithJson, cardsIn, findingsIn, fixedText, requiring, runPython } from "./support.js";

/** The SDK's classes take no keys of the user's own. */
const withoutOwnKeys = ({ value, target }) => ({
  target,
  value: JSON.parse(JSON.stringify(value), (key, member) => (key === "x-own" ? undefined : member)),
});
const isCardByShape = ({ value }) => "name" in value && Array.isArray(value.skills);

test.skipIf(lacks("python3"))("a dict has the findings and the fixes of its JSON form", () => {
  const cards = fc.oneof(faultyV1Card, faultyV03Card).filter(isCardByShape);
  agreesWithJson({ cards, print: printPython(), run: runPython });
});

test.skipIf(lacks("python3"))("so has a card of SDK 1.x, for the mistakes that the SDK lets through", () => {
  const mistake = oneMistake.filter((make) => /^(removal|relative URL|bare mode)/.test(String(make)));
  const cards = fc
    .tuple(v1Card.map(withoutOwnKeys), mistake)
    .map(([{ value, target }, make]) => ({ target, value: make(value) }));
  agreesWithJson({ cards, print: printPython("1.x"), run: runPython, ...requiring(">=1") });
});

test.skipIf(lacks("python3"))("a migrated card offers the same endpoints, and asks for the same credentials", () => {
  const hasOneFlow = ({ flows = {} }) => Object.keys(flows).length < 2;
  const cards = v03Card
    .map(withoutOwnKeys)
    .filter(({ value }) => Object.values(value.securitySchemes).every(hasOneFlow));
  const migrated = [];
  forAll(cards, chooser, ({ value }, createChoose) => {
    const text = printPython("0.x")(value, createChoose());
    expect(cardsIn(text, requiring("<1"))[0].value).toEqual(value);
    const program = fixedText(text, requiring(">=1"));
    expect(
      findingsIn(program, requiring(">=1")).filter(({ severity }) => severity === "error"),
      program,
    ).toEqual([]);
    expect(program.split("# A note").length, program).toBe(text.split("# A note").length);
    migrated.push({ program, value });
  });

  const scopesIn = ({ securityRequirements }) =>
    securityRequirements?.map(({ schemes }) =>
      Object.fromEntries(Object.entries(schemes).map(([name, { list }]) => [name, list])),
    );
  runPython(migrated.map(({ program }) => program)).forEach((card, index) => {
    const { program, value } = migrated[index];
    const endpoints = [{ url: value.url, transport: value.preferredTransport }, ...value.additionalInterfaces];
    expect(card.supportedInterfaces, program).toEqual(
      endpoints.map(({ url, transport }) => ({ url, protocolBinding: transport, protocolVersion: "1.0" })),
    );
    expect([card, ...card.skills].map(scopesIn), program).toEqual(
      [value, ...value.skills].map(({ security }) => security),
    );
    expect(Object.keys(card.securitySchemes), program).toEqual(Object.keys(value.securitySchemes));
  });
});
