import { describe, expect, it } from "vitest";
import { at, card, skill, text, v03 } from "../../../../test/support/cards.js";
import { findingsIn, fixedText, rulesIn } from "../../../../test/support/findings.js";
import { cardPathsOf, parseConfig } from "../../src/index.ts";

describe("a mistake in the config", () => {
  it.each([
    [{ exlude: [] }, 'unknown key "exlude". Did you mean "exclude"?'],
    [{ rules: { "binding-cas": "off" } }, 'unknown key "rules.binding-cas". Did you mean "binding-case"?'],
    [{ rules: { "agent-card/media-type": "off" } }, 'Did you mean "media-type"?'],
    [{ rules: { "media-type": 0 } }, '"rules.media-type" must be "off", "warn", "warning" or "error", not 0.'],
    [{ target: "v1" }, '"target" must be "1.0", "dual" or "0.3", not "v1".'],
    [{ migrateTo: "1.0.0" }, '"migrateTo" must be a Major.Minor version'],
    [{ files: "a.json" }, '"files" must be a list.'],
    [{ exclude: ["test\\fixtures"] }, '"exclude[0]" must be a glob with forward slashes'],
    [{ ignore: [{ rule: "media-type" }] }, '"ignore[0]" needs a "reason".'],
    [{ ignore: [{ rule: "media-type", reson: "x" }] }, 'Did you mean "reason"?'],
    [{ ignore: [{ rule: "media-typ", reason: "x" }] }, 'Did you mean "media-type"?'],
    [{ include: ["a.json"] }, 'unknown key "include". The keys are $schema, extends, files, exclude, search, target,'],
    [{ "//": "a note" }, 'unknown key "//".'],
    [{ ignore: ["fixtures/**"] }, '"ignore[0]" must be an object with "rule" and "reason".'],
    [{ jwks: "" }, '"jwks" must be a path, not blank.'],
    [[], "the config must be an object."],
  ])("%j is refused with the file and the key", (config, message) => {
    expect(() => parseConfig(text(config), "lint.json")).toThrow(/^lint\.json: /);
    expect(() => parseConfig(text(config), "lint.json")).toThrow(message);
  });

  it.each([
    ['{\n  // old clients\n  "target": "dual"\n}', "lint.json:2:3: JSON has no comments"],
    ['{ "rules": {}, "rules": {} }', 'lint.json:1:16: The key "rules" appears twice'],
  ])("in the text %j is refused with its place", (source, message) => {
    expect(() => parseConfig(source, "lint.json")).toThrow(message);
  });
});

it("reads a config with a byte order mark and CRLF", () => {
  expect(parseConfig(Buffer.from('\uFEFF{\r\n\t"target": "dual"\r\n}'), "lint.json")).toEqual({ target: "dual" });
});

it("sets a rule's level, and turns on one piece of advice", () => {
  const rules = { "binding-case": "warn", "require-provider": "error" };
  expect(findingsIn(at({ protocolBinding: "jsonrpc" }), { rules })).toMatchObject([
    { rule: "require-provider", severity: "error" },
    { rule: "binding-case", severity: "warning" },
  ]);
});

describe("ignore", () => {
  const priced = (id) => skill({ id, price: 1 });
  const value = card({ skills: [priced("a/b"), priced("c")], price: 1 });
  const remaining = (entry, path = "dev/agent-card.json") =>
    findingsIn(value, { ignore: [{ rule: "no-unknown-fields", reason: "ours", ...entry }] }, { path }).map(
      ({ pointer }) => pointer,
    );
  // The skills share one finding, at the first that is not ignored.
  const ALL = ["/skills/0/price", "/price"];

  it.each([
    [{}, []],
    [{ pointer: "/skills/*/price" }, ["/price"]],
    [{ pointer: "/skills" }, ["/price"]],
    [{ pointer: "/skills/c/price" }, ["/skills/0/price", "/price"]],
    [{ pointer: "/skills/a~1b" }, ["/skills/1/price", "/price"]],
    [{ pointer: "/pri" }, ALL],
    [{ files: ["./dev"] }, []],
    [{ files: ["prod/**"] }, ALL],
    [{ rule: "media-type" }, ALL],
  ])("%j leaves %j", (entry, pointers) => expect(remaining(entry)).toEqual(pointers));

  it("keeps another finding's fix from changing what it suppresses", () => {
    const config = { ignore: [{ rule: "no-v03-fields", pointer: "/url", reason: "old clients" }] };
    expect(rulesIn(v03(), config)).toEqual(["no-v03-fields"]);
    expect(fixedText(v03(), config)).toBe(text(v03()));
  });
});

it.each([
  [{}, ".hidden/agent_card.json", true],
  [{}, "a/tides.agent-card.json", true],
  [{}, "public/.well-known/agent.json", true],
  [{}, "agent.json", false],
  [{}, "a/node_modules/b/agent-card.json", false],
  [{ files: ["agents/*.json"] }, "agents/tides.json", true],
  [{ files: ["agents/*.json"] }, "agent-card.json", false],
  [{ files: ["agents"] }, "agents/tides/agent-card.json", true],
  [{ files: ["agents/"] }, "agents/package.json", false],
  [{ files: ["."] }, "a/agent-card.json", true],
  [{ files: ["public/card"] }, "public/card", true],
  [{ files: ["app/(public)/*.json"] }, "app/(public)/a.json", true],
  [{ files: ["app/(public)/*.json"] }, "app/public/a.json", false],
  [{ files: ["app/[...slug]/*.json"] }, "app/[...slug]/a.json", true],
  [{ files: ["v[12]/@(a|b).json"] }, "v2/b.json", true],
  [{ exclude: ["test/"] }, "test/a/agent-card.json", false],
])("with %j, a search takes %s: %s", (config, path, isTaken) => expect(cardPathsOf(config).isCard(path)).toBe(isTaken));
