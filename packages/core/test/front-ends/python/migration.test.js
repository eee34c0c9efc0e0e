import { expect, test } from "vitest";
import { edit } from "../../source/harness.js";
import { findingsIn, fixedText, requiring, SDK_0 } from "./support.js";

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
  ["authentication=auth", "", '1.x has no "authentication"'],
  ["**more", "", '"AgentCard" is not written out in full'],
])("%s after %j stops it, and the message says so", (keyword, before, obstacle) => {
  const [text, files] = [withKeyword(keyword, before), { "auth.py": 'SECURITY = [{"a": []}]\n' }];
  const problems = findingsIn(text, requiring(">=1", files)).filter(({ rule }) => rule === "sdk-usage");
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(obstacle)]);
  expect(migrate(text, files)).toBe(text);
});

test("a card that is given its security later is left alone", () => {
  const text = edit(SDK_0, "    return", "    card.security = security\n    return");
  expect(migrate(text)).toBe(text);
});
