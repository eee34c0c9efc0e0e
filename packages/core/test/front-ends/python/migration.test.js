import { describe, expect, test } from "vitest";
import { edit } from "../code/harness.js";
import { cardsIn, findingsIn, fixedText, requiring, SDK_0 } from "./support.js";

const migrate = (text, files) => fixedText(text, requiring(">=1", files));
const withKeyword = (keyword, before = "") =>
  edit(SDK_0, "        skills=", `        ${keyword},\n        skills=`, "\n\n\n", `\n${before}\n\n`);

test("moves endpoints, security, casing and imports, and keeps the comments", () => {
  expect(
    migrate(`from a2a.types import (
    AgentCapabilities,
    AgentCard,  # The card.
    APIKeySecurityScheme,
    In,
    TransportProtocol,
)

card = AgentCard(
    name='Tides',
    description='Gives tide times.',
    url=f'https://{host}/a2a',  # Public.
    preferredTransport=TransportProtocol.http_json,
    protocolVersion='0.3.0',  # Checked in May.
    version='1.0.0',
    capabilities=AgentCapabilities(pushNotifications=True, stateTransitionHistory=False),
    supportsAuthenticatedExtendedCard=has_more(),
    securitySchemes={'key': APIKeySecurityScheme(type='apiKey', name='X-Key', in_=In.header)},
    security=[{'key': []}],
    defaultInputModes=modes,
    defaultOutputModes=modes,
    skills=load_skills(),
)
`),
  ).toBe(`from a2a.types import (
    AgentCapabilities,
    AgentCard,  # The card.
    AgentInterface,
    APIKeySecurityScheme,
    SecurityRequirement,
    SecurityScheme,
    StringList,
)

card = AgentCard(
    name='Tides',
    description='Gives tide times.',
    supported_interfaces=[
        AgentInterface(url=f'https://{host}/a2a', protocol_binding='HTTP+JSON', protocol_version='1.0'),
    ],  # Public.
    # Checked in May.
    version='1.0.0',
    capabilities=AgentCapabilities(push_notifications=True, extended_agent_card=has_more()),
    security_schemes={'key': SecurityScheme(api_key_security_scheme=APIKeySecurityScheme(name='X-Key', location='header'))},
    security_requirements=[SecurityRequirement(schemes={'key': StringList(list=[])})],
    default_input_modes=modes,
    default_output_modes=modes,
    skills=load_skills(),
)
`);
});

test("lists the main interface once, and first", () => {
  const others = '[{"url": grpc, "transport": "GRPC"}, {"url": f"https://{host}/a2a", "transport": "JSONRPC"}]';
  expect(migrate(withKeyword(`additional_interfaces=${others}`))).toContain(
    'supported_interfaces=[AgentInterface(url=f"https://{host}/a2a", protocol_binding="JSONRPC", protocol_version="1.0"), ' +
      '{"url": grpc, "protocol_binding": "GRPC", "protocol_version": "1.0"}],\n',
  );
});

test("two cards share an import and a skill", () => {
  const one = edit(SDK_0, "tags=", "inputModes=modes, tags=");
  const migrated = migrate(edit(one, "    return card", / {4}card = [^]*/.exec(one)[0].replace("card", "other")));
  expect(migrated.match(/AgentInterface|input_modes=modes/g)).toEqual([
    "AgentInterface",
    "input_modes=modes",
    "AgentInterface",
    "AgentInterface",
  ]);
});

test("a skill that is made in a loop moves too", () => {
  const text = edit(SDK_0, "[skill]", "[AgentSkill(id=id, inputModes=modes) for id in ids]");
  expect(migrate(text)).toContain("AgentSkill(id=id, input_modes=modes)");
});

test.each([
  ["security=load()", "", '"security" is not written out'],
  ['security=[{"a": [], **more}]', "", '"security" is not written out'],
  ['security_schemes={"a": scheme()}', "", 'the scheme "a" is not written out'],
  ['security_schemes={"a": {"httpAuthSecurityScheme": s}}', "", 'the scheme "a" is not written out'],
  [
    'security_schemes={"a": {"type": "oauth2", "flows": {"implicit": {"scopes": {}}, "password": {"scopes": {}}}}}',
    "",
    "one OAuth flow",
  ],
  ["security=SECURITY", "from auth import SECURITY", "written in auth.py"],
  ['security=[{"a": []}]', "class StringList: pass", "StringList cannot be imported"],
  ["additional_interfaces=others", "", '"additional_interfaces" is not written out'],
  ['preferred_transport="MQTT",  # agent-card-lint-ignore known-binding: ours\n#', "", "a comment would be separated"],
  ["authentication=auth", "", '1.x has no "authentication"'],
  ["**more", "", '"AgentCard" is not written out in full'],
])("%s after %j stops it, and the message says so", (keyword, before, obstacle) => {
  const [text, files] = [withKeyword(keyword, before), { "auth.py": 'SECURITY = [{"a": []}]\n' }];
  const problems = findingsIn(text, requiring(">=1", files)).filter(({ rule }) => rule === "sdk-usage");
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(obstacle)]);
  expect(migrate(text, files)).toBe(text);
});

test.each([
  ["AgentCapabilities(streaming=True)", 'AgentCapabilities(streaming=os.getenv("S"))', "is given text"],
  ["streaming=True", 'streaming=os.environ["S"].lower()', "is given text"],
  ["version=", 'supports_authenticated_extended_card=os.getenv("S"), version=', "is given text"],
  ["[skill]", "[AgentSkill(**row) for row in rows]", '"skills" is not written out'],
  ["[skill]", "[AgentSkill.model_validate(row) for row in rows]", '"skills" is not written out'],
  ["card = AgentCard", "card = Card", "only a plain call of its own class"],
  ["[skill]", "load()", '"inputModes" is written in more.py'],
])("%s as %s stops it too", (from, to, obstacle) => {
  const text = edit(SDK_0, "\n\n\n", "\nimport os\nfrom more import load\nclass Card(AgentCard): pass\n", from, to);
  const more = "from a2a.types import AgentSkill\ndef load(): return [AgentSkill(id=id, inputModes=m) for id in ids]";
  expect(findingsIn(text, requiring(">=1", { "more.py": more }))).toMatchObject([
    { fixable: false, message: expect.stringContaining(obstacle) },
  ]);
});

describe("code in another file", () => {
  const text = withKeyword('security_schemes={"a": {"type": "http", "scheme": "Bearer"}}, security=[{"a": []}]');
  const findingsBeside = (code) => {
    const imports =
      "import copy, json\nfrom a2a.server.routes import create_agent_card_routes\nfrom server import build";
    const files = { "main.py": `${imports}\ncard = build(host)\n${code}\n` };
    return findingsIn(text, requiring(">=1", files)).filter(({ rule }) => rule === "sdk-usage");
  };

  test.each([
    "print(card.url)",
    "card.url = PUBLIC_URL",
    "needs_login = bool(card.security)",
    "card.skills = skills",
    "card.skills += [skill]",
    "card.skills.append({})",
    "card.capabilities = capabilities",
    'card.icon_url = os.getenv("ICON")',
    "body = card.model_dump_json()",
    "body = card.model_dump()",
    'other = card.model_copy(update={"name": "B"})',
    "rows = [skill.model_dump() for skill in card.skills]",
    "body = json.dumps(card.default_input_modes)",
    'modes = card.default_input_modes + ["image/png"]',
    'body = json.dumps({"agent": {"skills": [{"tags": skill.tags} for skill in card.skills]}})',
    "card.skills[:] = card.skills[:1]",
    "icon = card.icon_url",
    'name = card.__dict__["name"]',
    'line = "{card.url}".format(card=card)',
    "has_provider = card.provider is not None",
    'scheme = card.security_schemes["a"].root',
    "create_agent_card_routes(card, card_modifier=lambda served: served.url)",
  ])("makes it wait, and the editor offers it: %s", (code) => {
    expect(findingsBeside(code)).toMatchObject([
      { fixable: false, heldBack: { explanation: expect.stringContaining("main.py:5") }, suggestions: [{}] },
    ]);
  });

  test.each([
    "create_agent_card_routes(card)",
    "print(card.name, len(card.skills), card.capabilities.streaming)",
    "for skill in card.skills: print(skill.id)",
    "accepts = mode in card.default_input_modes",
    'card.version = "2.0.0"',
    "card.capabilities.streaming = False",
    'icon = card.icon_url or "none"',
    "print(card.icon_url)",
    "other = copy.deepcopy(card)",
  ])("holds nothing back: %s", (code) => expect(findingsBeside(code)).toMatchObject([{ fixable: true }]));
});

test.each([
  ["security=SECURITY", 'SECURITY = [{"a": []}]\nis_open = "a" not in SECURITY[0]', ""],
  ["icon_url=icon", "from a2a.types import TransportProtocol\nOTHER = TransportProtocol.grpc", ""],
  ["icon_url=icon", "", 'skill.description = "A message has copied it by now."'],
  ["icon_url=icon", "", 'rename = lambda: setattr(skill, "name", "Later")'],
  ["icon_url=icon", "", "card.security = security"],
  ["icon_url=icon", "", "card.url = url"],
])("waits for code in its own file (%#)", (keyword, before, after) => {
  const text = edit(withKeyword(keyword, before), "    return", `    ${after}\n    return`);
  const findings = findingsIn(text, requiring(">=1")).filter(({ rule }) => rule === "sdk-usage");
  expect(findings).toMatchObject([{ fixable: false, heldBack: { reason: "shared" } }]);
});

test.each([
  [
    "the transport that a caller passes",
    edit(withKeyword("preferred_transport=transport"), "build(host)", "build(transport)"),
    "from a2a.types import TransportProtocol as T\nfrom server import build\nbuild(T.grpc)\nbuild(T.jsonrpc)",
  ],
  [
    "capabilities that another card shares",
    edit(
      withKeyword("supports_authenticated_extended_card=True", "SHARED = AgentCapabilities()"),
      "AgentCapabilities(streaming=True)",
      "SHARED",
    ),
    "from a2a.types import AgentCard\nfrom server import SHARED\nother = AgentCard(capabilities=SHARED)",
  ],
  [
    "a skill that is changed once the card has it",
    SDK_0,
    'from a2a.types import AgentSkill\nfrom server import build\nnew = AgentSkill(id="a")\nbuild(host).skills.append(new)\nnew.name = "A"',
  ],
  [
    "the parameters of an extension",
    edit(SDK_0, "streaming=True", 'extensions=[{"uri": uri, "params": {"a": 1}}]'),
    'from server import build\nbuild(host).capabilities.extensions[0].params.get("a")',
  ],
])("leaves the card where another file needs %s", (_, text, main) => {
  expect(migrate(text)).not.toBe(text);
  expect(migrate(text, { "main.py": main })).toBe(text);
});

test("renames a keyword whose value is replaced later", () => {
  const text = edit(withKeyword("iconUrl=icon"), "    return", '    card.icon_url = f"{host}/icon"\n    return');
  expect(migrate(text)).toContain("        icon_url=icon,\n");
});

test.each([
  ['os.getenv("T")', 'os.getenv("T") or "JSONRPC"'],
  ['"GRPC" if fast else None', '("GRPC" if fast else None) or "JSONRPC"'],
  ['os.getenv("T", "GRPC")', 'os.getenv("T", "GRPC")'],
  ["None", '"JSONRPC"'],
])("the transport %s becomes %s", (transport, binding) => {
  expect(migrate(withKeyword(`preferred_transport=${transport}`, "import os"))).toContain(
    `protocol_binding=${binding}, protocol_version`,
  );
});

test.each([{ target: "dual" }, { clients: ["js-0.3"] }])("keeps each endpoint for old clients under %j", (config) => {
  const text = withKeyword('additional_interfaces=[{"url": rest, "transport": "HTTP+JSON"}]');
  const options = { ...requiring(">=1"), config };
  const migrated = fixedText(text, options);
  expect(cardsIn(migrated, options)[0].value.supportedInterfaces).toMatchObject(
    ["1.0", "0.3"].flatMap((protocolVersion) =>
      ["JSONRPC", "HTTP+JSON"].map((protocolBinding) => ({ protocolBinding, protocolVersion })),
    ),
  );
  expect(findingsIn(migrated, options)).toEqual([]);
});

test.each([
  'url="http://tides.example.com",  # agent-card-lint-ignore require-https: inside the mesh',
  '# agent-card-lint-ignore require-https: inside the mesh\n        url="http://tides.example.com",',
])("keeps a URL with the comment that suppresses its finding (%#)", (code) => {
  expect(findingsIn(migrate(edit(SDK_0, 'url=f"https://{host}/a2a",', code)), requiring(">=1"))).toEqual([]);
});

test("joins an import that a backslash continues, and removes one that is left empty", () => {
  const text = withKeyword("preferred_transport=TransportProtocol.grpc", "from a2a.types import TransportProtocol");
  expect(migrate(edit(text, "AgentCard, ", "\\\n    AgentCard, "))).toMatch(
    /^from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill\n\ndef /,
  );
});
