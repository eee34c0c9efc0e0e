import { describe, expect, test } from "vitest";
import { edit } from "../code/harness.js";
import { cardsIn, findingsIn, fixedText, marksIn, requiring, SDK_0, SDK_1 } from "./support.js";

const [NEW, OLD] = [requiring("==1.1.0"), requiring("==0.3.26")];
const withKeyword = (text, keyword) => edit(text, "        skills=", `        ${keyword},\n        skills=`);
const followedBy = (text, code) => edit(text, "    return", `    ${code}\n    return`);

describe("what raises in 1.x", () => {
  test.each([
    ["from a2a.types import TransportProtocol", "TransportProtocol.JSONRPC", "TransportProtocol"],
    ["import a2a.types as t", "t.TransportProtocol.jsonrpc", "t.TransportProtocol"],
    ["from a2a.utils.constants import TransportProtocol as T", "T.jsonrpc", "T.jsonrpc"],
  ])("%s and %s", (statement, binding, marked) => {
    expect(marksIn(`${statement}\n${edit(SDK_1, '"JSONRPC"', binding)}`, NEW)).toEqual([`sdk-usage ${marked}`]);
  });

  test.each([
    ["card.skills = [skill]", "card.skills", "change it in place"],
    ["card.capabilities = AgentCapabilities()", "card.capabilities", "change it in place"],
    ["skill.tags = tags", "skill.tags", "Pass it to AgentSkill"],
    ["card.url = host", "card.url", '"supported_interfaces"'],
    ["print(card.url)", "card.url", '"supported_interfaces"'],
    ["print(card.model_dump_json())", "card.model_dump_json", "MessageToJson"],
    ["from a2a.types import TextPart", "TextPart", "Part(text="],
    ["from a2a.types import MessageSendParams", "MessageSendParams", "classes of 1.x"],
    ["print(card.model_dump())", "card.model_dump", "MessageToDict"],
    ['other = card.model_copy(update={"name": "B"})', "card.model_copy", "copy.deepcopy"],
  ])("%s", (code, marked, advice) => {
    const text = followedBy(SDK_1, code);
    expect(marksIn(text, NEW)).toEqual([`sdk-usage ${marked}`]);
    expect(findingsIn(text, NEW)[0].message).toContain(advice);
  });

  test.each([
    'print(card.url if hasattr(card, "url") else "")',
    'print(getattr(card, "url", None))',
    'print(card.HasField("provider"), card.supported_interfaces[0].url)',
    "if TYPE_CHECKING:\n        from a2a.types import TextPart",
    "from a2a.types import InvalidParamsError, Part",
    "card = load()\n    print(card.url)",
    "try:\n        from a2a.types import In\n    except ImportError:\n        pass",
  ])("is not %j", (code) => expect(marksIn(followedBy(SDK_1, code), NEW)).toEqual([]));

  test("a class of a2a.compat, and a subclass", () => {
    const compat = `from a2a.compat.v0_3.types import AgentSkill\n${edit(SDK_1, ", AgentSkill", "")}`;
    expect(marksIn(compat, NEW)).toEqual(["sdk-usage AgentSkill"]);
    const subclass = edit(SDK_1, "\n\n\n", "\nclass Card(AgentCard): pass\n", "= AgentCard", "= Card");
    expect(marksIn(subclass, NEW)).toEqual(["sdk-usage Card"]);
  });

  test("another name for a field is told the right one", () => {
    expect(findingsIn(edit(SDK_1, "supported_interfaces", "supported_protocols"), NEW)).toMatchObject([
      { rule: "sdk-usage", message: expect.stringContaining('Did you mean "supported_interfaces"?') },
    ]);
  });
});

describe("what raises in 0.3", () => {
  test.each([
    ["from a2a.types import MutualTlsSecurityScheme", "MutualTlsSecurityScheme"],
    ["from a2a.utils.constants import TransportProtocol", "TransportProtocol"],
    ["from a2a.types import In\nPLACE = In.HEADER", "In.HEADER"],
  ])("%j", (code, marked) => expect(marksIn(`${code}\n${SDK_0}`, OLD)).toEqual([`sdk-usage ${marked}`]));

  test("a member in capitals, which is fixed", () => {
    const good = `from a2a.types import TransportProtocol as T\n${withKeyword(SDK_0, "preferred_transport=T.http_json")}`;
    expect(fixedText(edit(good, "http_json", "HTTP_JSON"), OLD)).toBe(good);
  });

  test("a2a.compat", () => {
    expect(marksIn(edit(SDK_0, "a2a.types", "a2a.compat.v0_3.types"), OLD)).toEqual(["sdk-usage AgentCard"]);
  });
});

test.each([
  [SDK_1, NEW, "a2a.server.apps", "A2AStarletteApplication"],
  [SDK_0, OLD, "a2a.server.routes", "create_agent_card_routes"],
])("a card is served by the other generation's package (%#)", (text, options, module, name) => {
  const served = `from ${module} import ${name}\n${followedBy(text, `${name}(card)`)}`;
  expect(marksIn(served, options)).toEqual([`sdk-usage ${name}`]);
});

test("the keywords beside an unknown splat are checked", () => {
  const text =
    'from a2a.types import AgentCard\ncard = AgentCard(url="https://me:hunter2@tides.example.com", **load())';
  expect(findingsIn(text, OLD).map(({ rule }) => rule)).toEqual(["no-secrets"]);
});

test("a card on SDK 0.x must not claim protocol 1.x", () => {
  expect(marksIn(withKeyword(SDK_0, 'protocol_version="1.0"'), OLD)).toEqual(['sdk-usage "1.0"']);
  expect(marksIn(withKeyword(SDK_0, 'protocol_version="0.3.0"'), OLD)).toEqual([]);
});

describe("a 1.x card with a 0.3 interface", () => {
  const old = 'AgentInterface(url="https://old.example.com", protocol_binding="HTTP+JSON", protocol_version="0.3"),';
  const dual = edit(SDK_1, "        ],", `            ${old}\n        ],`);
  const security = `security_schemes={"key": {"api_key_security_scheme": {"name": "X-Key", "location": "header"}}},
        security_requirements=[{"schemes": {"key": {}}}]`;

  test("is served with the old fields", () => {
    const text = withKeyword(dual, security);
    expect(cardsIn(text, NEW)[0].value).toMatchObject({
      url: "https://old.example.com",
      preferredTransport: "HTTP+JSON",
      protocolVersion: "0.3",
      securitySchemes: { key: { type: "apiKey", name: "X-Key", in: "header", apiKeySecurityScheme: {} } },
      security: [{ key: [] }],
    });
    expect(marksIn(text, { ...NEW, config: { clients: ["js-0.3"] } })).toEqual([]);
  });

  test.each([
    ["https://old", "http://old", "require-https"],
    ['"HTTP+JSON"', '"http+json"', "binding-case"],
    ['"header"', '"body"', "valid-security-scheme"],
    ['{"key": {}}', '{"key": {}, "other": {}}', "no-undefined-scheme"],
  ])("has one finding for %s as %s", (from, to, rule) => {
    expect(findingsIn(edit(withKeyword(dual, security), from, to), NEW)).toMatchObject([{ rule }]);
  });

  test("is fixed where its value is written", () => {
    expect(fixedText(edit(dual, "HTTP+JSON", "http+json"), NEW)).toBe(dual);
    expect(fixedText(edit(dual, '"0.3"', '"0.3.0"'), NEW)).toBe(dual);
  });
});
