import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { signature, text, v03 } from "../../../test/support/cards.js";
import { agentCard, ESLINTS, findingsOf } from "../../../test/support/eslint.js";
import { ROOT } from "../../../test/support/folder.js";
import { exampleText } from "../../core/src/rules/support/examples.ts";
import { RULES } from "../../core/src/rules/index.ts";

const manifest = JSON.parse(readFileSync(`${ROOT}/package.json`, "utf8"));
const idsOf = (rules) => rules.map(({ name }) => `agent-card/${name}`);
const rulesOn = ({ rules }) => Object.keys(rules).filter((id) => rules[id] !== "off");

it("names itself as ESLint's tools expect", () => {
  expect(agentCard.meta).toEqual({ name: manifest.name, version: manifest.version, namespace: "agent-card" });
});

it("has every rule in `all`, and all but the advice in `recommended`", () => {
  expect(rulesOn(agentCard.configs.all)).toEqual(idsOf(RULES));
  expect(rulesOn(agentCard.configs.recommended)).toEqual(idsOf(RULES.filter(({ isAdvice }) => !isAdvice)));
});

it("links each rule to a page of the package's docs", () => {
  for (const [name, { meta }] of Object.entries(agentCard.rules)) {
    expect(meta.docs.url).toMatch(new RegExp(`/docs/rules/${name}\\.md$`));
  }
  expect(existsSync(fileURLToPath(agentCard.rules["valid-json"].meta.docs.url))).toBe(true);
});

const JSON_RULES_WITH_REPAIR = RULES.filter(
  ({ repair, examples }) => repair && !examples.badFile?.path?.endsWith(".py"),
);

describe.each(ESLINTS)("ESLint $version", ({ Linter }) => {
  const linter = new Linter();

  // ESLint throws on a repair that the metadata does not announce. This also catches one announced in vain.
  it.each(JSON_RULES_WITH_REPAIR)("$name offers the repairs that it announces", ({ name, examples }) => {
    const config = [agentCard.configs.all, { settings: { "agent-card": examples.options ?? {} } }];
    const signed = typeof examples.bad === "string" ? [] : [{ ...examples.bad, signatures: [signature()] }];
    const messages = [examples.bad, ...signed]
      .flatMap((example) => linter.verify(exampleText(example), config, "agent-card.json"))
      .filter(({ ruleId }) => ruleId === `agent-card/${name}`);
    const { meta } = agentCard.rules[name];
    expect(messages.some(({ fix }) => fix)).toBe(meta.fixable === "code");
    expect(messages.some(({ suggestions }) => suggestions)).toBe(meta.hasSuggestions);
  });

  it("analyses a file once, however many rules are on", () => {
    // An analysis starts by reading the settings.
    let reads = 0;
    const settings = {
      get() {
        reads++;
        return {};
      },
    };
    const watched = Object.entries(agentCard.rules).map(([name, { meta, create }]) => [
      name,
      { meta, create: (context) => create(Object.create(context, { settings })) },
    ]);
    const config = { ...agentCard.configs.all, plugins: { "agent-card": { rules: Object.fromEntries(watched) } } };
    expect(linter.verify(text(v03()), config, "agent-card.json").length).toBeGreaterThan(1);
    expect(reads).toBe(1);
  });

  it("analyses a parsed file again for another set of rules", () => {
    const only = (rule) => ({ ...agentCard.configs.all, rules: { [`agent-card/${rule}`]: "error" } });
    const rulesIn = (source, rule) => findingsOf(linter.verify(source, only(rule), "agent-card.json"));
    expect(rulesIn(text(v03()), "require-auth")).toMatchObject([{ rule: "require-auth" }]);
    expect(rulesIn(linter.getSourceCode(), "require-provider")).toMatchObject([{ rule: "require-provider" }]);
  });
});
