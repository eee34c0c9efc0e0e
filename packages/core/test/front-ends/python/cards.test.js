import { describe, expect, test } from "vitest";
import { edit } from "../code/harness.js";
import { cardsIn, DICT, findingsIn, fixedText, marksIn, requiring, SDK_0, SDK_1 } from "./support.js";

const IMPORT = /^from a2a.*/;
const errorsIn = (text, options) => marksIn(text, options).filter((mark) => !mark.startsWith("prefer-v1"));
const withKeyword = (text, keyword) => edit(text, "        skills=", `        ${keyword},\n        skills=`);
const withAllClasses = (text) => text.replace(IMPORT, "from a2a.types import *");

describe("a card is told by its import", () => {
  test.each([
    ["import a2a.types as t", "t."],
    ["import a2a.types", "a2a.types."],
    ["from a2a import types", "types."],
    ["from a2a.types import a2a_pb2", "a2a_pb2."],
    ["from a2a.types import *", ""],
    ["from sdk import *", ""],
    ["try:\n  import a2a.types as t\nexcept ImportError:\n  t = None", "t."],
  ])("%s", (statement, prefix) => {
    const text = SDK_1.replace(/Agent\w+\(/g, `${prefix}$&`).replace(IMPORT, statement);
    const [card] = cardsIn(text, { files: { "sdk.py": IMPORT.exec(SDK_1)[0] } });
    expect(card).toEqual({ name: "card", layout: "1.0", value: cardsIn(DICT)[0].value, unknown: [], open: [] });
  });

  test.each([
    ["another package", edit(SDK_0, "a2a.types", "python_a2a")],
    ["a card that is loaded", "from a2a.types import AgentCard\ncard = AgentCard(**load())"],
    ["a client's stub", "from a2a.types import AgentCard\ncard = AgentCard(supported_interfaces=[x], capabilities={})"],
    ["a docstring", `'''\n${SDK_1}'''`],
    ["a summary", 'row = {"name": card.name, "url": card.url, "skills": card.skills, "capabilities": []}'],
    ["a copy", 'row = {"name": a.name, "url": a.url, "skills": a.skills, "defaultInputModes": a.modes}'],
    ["a schema", 'schema = {"name": {"type": "string"}, "skills": {}, "capabilities": {}}'],
    ["a log line", 'log.info("up", extra={"name": n, "url": u, "skills": s, "capabilities": c})'],
    ["a broken file without a card", "from a2a.types import AgentCard\ndef ("],
  ])("%s is none", (_, text) => {
    expect([cardsIn(text), findingsIn(text, { isDiscovered: true })]).toEqual([[], []]);
    expect(findingsIn(text)).toMatchObject([{ rule: "is-agent-card" }]);
  });

  test("a project's own class has its values checked, and nothing else", () => {
    const files = { "a2a/types.py": "class AgentCard: pass\nclass AgentSkill: pass\n" };
    const text = edit(withKeyword(SDK_0, 'owner="Harbour"'), ', tags=["sea"]', "", '"text/plain"', '"text"');
    expect(errorsIn(text, { files })).toEqual(['media-type "text"']);
  });

  test.each(["AgentCard(**DATA)", "AgentCard.model_validate(DATA)"])(
    "the dict of %s is one card of the SDK",
    (call) => {
      const data = edit(DICT, "CARD", "DATA", "defaultInputModes", "default_input_modes").replace(
        /"supportedI.*/,
        '"url": url,',
      );
      const text = `from a2a.types import AgentCard\n${data}card = ${call}\n`;
      expect(cardsIn(text).map(({ layout }) => layout)).toEqual(["0.3"]);
      expect(errorsIn(text)).toEqual([]);
    },
  );

  test.each([edit(SDK_1, "[skill]", "[skill"), withKeyword(SDK_1, 'name="Again"')])(
    "a syntax error is reported (%#)",
    (text) => {
      expect(findingsIn(text).map(({ rule }) => rule)).toEqual(["valid-source"]);
    },
  );
});

describe("SDK 1.x", () => {
  const marks = (text) => marksIn(withAllClasses(text), requiring(">=1"));

  test.each([
    ['owner="Harbour"', "owner"],
    ["url=None", "url"],
    ['provider={"organization": "Harbour", "url": "https://example.com", "email": e}', '"email"'],
    ["provider=AgentCapabilities()", "AgentCapabilities"],
    ['security_schemes={"a": HTTPAuthSecurityScheme(scheme="Bearer")}', "HTTPAuthSecurityScheme"],
    ['security_schemes={"a": {"type": "http"}}', '{"type": "http"}'],
    ['security_requirements=[{"a": []}]', '{"a": []}'],
    ['security_schemes=s, security_requirements=[SecurityRequirement(schemes={"a": ["read"]})]', '["read"]'],
  ])("refuses %s", (keyword, marked) => {
    expect(marks(withKeyword(SDK_1, keyword)).filter((mark) => !mark.startsWith("no-unused"))).toEqual([
      `sdk-usage ${marked}`,
    ]);
  });

  test("a misspelled keyword is one finding", () => {
    expect(marks(edit(SDK_1, 'version="1.0.0"', 'verison="1.0.0"'))).toEqual(["sdk-usage verison"]);
  });

  test("camelCase is fixed, in a nested dict too", () => {
    const good = edit(SDK_1, "AgentCapabilities(streaming=True)", "{'push_notifications': True}");
    const bad = edit(good, "push_notifications", "pushNotifications", "default_input_modes", "defaultInputModes");
    expect(marksIn(bad)).toEqual(["field-casing 'pushNotifications'", "field-casing defaultInputModes"]);
    expect(fixedText(bad)).toBe(good);
  });

  test("its constants are known, and None sets nothing", () => {
    const text = edit(
      withKeyword(SDK_1, "provider=None"),
      '"JSONRPC"',
      "c.TransportProtocol.JSONRPC.value",
      '"1.0")',
      "c.PROTOCOL_VERSION_CURRENT)",
    );
    expect(cardsIn(`from a2a.utils import constants as c\n${text}`)).toEqual(cardsIn(SDK_1));
  });

  test("its card under SDK 0.x is one finding", () => {
    expect(marksIn(SDK_1, requiring("==0.3.26"))).toEqual(["sdk-usage AgentCard"]);
  });
});

describe("SDK 0.x", () => {
  const marks = (text, range = "==0.3.26") => errorsIn(withAllClasses(text), requiring(range));

  test("serves defaults, supplies a scheme's type and takes text for a boolean", () => {
    const keyword = 'securitySchemes={"key": SecurityScheme(APIKeySecurityScheme(name="X-Key", in_=In.header))}';
    expect(cardsIn(withAllClasses(edit(withKeyword(SDK_0, keyword), "True", '"yes"')))[0].value).toMatchObject({
      protocolVersion: "0.3.0",
      preferredTransport: "JSONRPC",
      capabilities: { streaming: true },
      securitySchemes: { key: { type: "apiKey", in: "header", name: "X-Key" } },
    });
  });

  test.each([
    ['documentation="https://example.com"', "no-unknown-fields documentation"],
    ["security_requirements=[requirement]", "sdk-usage security_requirements"],
    [
      'security=[{"a": []}], security_schemes={"a": {"httpAuthSecurityScheme": s}}',
      'sdk-usage "httpAuthSecurityScheme"',
    ],
  ])("drops or misreads %s", (keyword, mark) => expect(marks(withKeyword(SDK_0, keyword))).toEqual([mark]));

  test("before 0.2.16 reads camelCase only, and lacks later fields", () => {
    expect(marks(withKeyword(SDK_0, "iconUrl=icon"), "==0.2.5")).toEqual([
      "field-casing default_input_modes",
      "field-casing default_output_modes",
      "sdk-usage iconUrl",
    ]);
    expect(marks(SDK_0, ">=0.2.5,<1")).toEqual([]);
  });

  test("under an open range gets a warning, and no migration", () => {
    expect(marks(SDK_0, ">=0.2.6")).toEqual(["sdk-version AgentCard"]);
    expect(fixedText(SDK_0, { ...requiring(">=0.2.6"), config: { target: "1.0" } })).toBe(SDK_0);
  });

  test("kept by 1.x for old clients is right under 1.x", () => {
    expect(errorsIn(edit(SDK_0, "a2a.types", "a2a.compat.v0_3.types"), requiring(">=1"))).toEqual([]);
  });
});
