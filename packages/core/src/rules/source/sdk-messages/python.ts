import type { Observation } from "../../../contract/front-end.ts";
import { fold } from "../../../text/words.ts";

const TOO_OLD = "This card is written for SDK 0.x, but the project requires {{sdk}}, whose AgentCard raises on it.";
const byHand = (obstacle: string) => `${TOO_OLD} Migrate it by hand: ${obstacle}.`;

export const PYTHON_AFTER_FIX = {
  pythonTooOld:
    "The card is migrated to a2a-sdk 1.x. The request handler, the app and the executor have their own migration, and serve v0.3 clients only with enable_v0_3_compat=True: see docs/migrations/v1_0 in a2aproject/a2a-python.",
};

export const PYTHON_MESSAGES = {
  positional: `{{class}} takes keywords only, so this argument raises TypeError. Name the field that it is for.`,
  tooNew: `{{sdk}} silently drops "{{key}}", so the served card lacks it. Require {{firstRelease}} or later, or remove it.`,
  droppedField: `"{{key}}" belongs to SDK 1.x, and {{sdk}} silently drops it from {{class}}. Write the field of v0.3, or require 1.x.`,
  oldKeyword: `{{class}} has no "{{key}}" in {{sdk}}, so the call raises ValueError. {{advice}}`,
  unknownKeyword: `{{class}} has no "{{key}}" in {{sdk}}, so the call raises ValueError. Remove it, or move it into an extension's "params".`,
  misspelledKeyword: `{{class}} has no "{{key}}" in {{sdk}}, so the call raises ValueError. Did you mean "{{name}}"?`,
  lackingName: `{{sdk}} has no {{name}}, so this raises. {{advice}}`,
  lackingCompat: `{{sdk}} has no a2a.compat, so the import fails. Import the card's classes from a2a.types.`,
  enumMember: `This enum has no "{{key}}" in {{sdk}}, so it raises AttributeError. Write "{{name}}".`,
  lackingAttribute: `{{class}} has no "{{key}}" in {{sdk}}, so this raises AttributeError. {{advice}}`,
  assignedField: `{{sdk}} raises AttributeError when "{{key}}" is assigned. Pass it to {{class}}, or change it in place with extend() or CopyFrom().`,
  subclass: `{{class}} is a protobuf message in {{sdk}}, so a subclass raises TypeError. Write a function that returns one.`,
  compatClass: `{{sdk}} raises TypeError on a class of a2a.compat in this card. Import {{expected}} from a2a.types.`,
  wrongClass: `"{{key}}" takes {{expected}}, so {{sdk}} raises on this {{actual}}. Pass the class that it takes.`,
  notAContainer: `"{{key}}" takes a {{container}}, so {{sdk}} raises on a single object. Put it in a {{container}}.`,
  unwrappedScheme: `{{sdk}} raises on a scheme in the form of v0.3. Write SecurityScheme({{wrapper}}=…), without "type".`,
  bareRequirement: `{{sdk}} raises on a requirement in the form of v0.3. Write SecurityRequirement(schemes={name: StringList(list=scopes)}).`,
  bareScopes: `{{sdk}} raises TypeError on a bare list of scopes. Write StringList(list=scopes).`,
  mutualTls: `{{sdk}} finds no scheme of v0.3 here and serves it as mutual TLS, so clients send the wrong credentials. Use one of its classes, such as HTTPAuthSecurityScheme.`,
  refusedScheme: `{{sdk}} finds no scheme of v0.3 here, so the call raises. Use one of its classes, such as HTTPAuthSecurityScheme.`,
  pythonTooNew: `This card is written for SDK 1.x, but the project installs {{sdk}}, which demands "url" and raises. Require a2a-sdk 1.x.`,
  pythonTooOld: `${TOO_OLD} Migrate it to 1.x.`,
  migrationUnwritten: byHand(`"{{key}}" is not written out in full, so its form is unknown`),
  migrationScheme: byHand(`the scheme "{{key}}" is not written out as one of the SDK's schemes`),
  migrationElsewhere: byHand(`"{{key}}" is written in {{path}}`),
  migrationField: byHand(`1.x has no "{{key}}" there`),
  migrationFlows: byHand(`1.x holds one OAuth flow in a scheme, and would drop the others`),
  migrationClass: byHand(`for "{{key}}", 1.x takes only a plain call of its own class`),
  migrationImport: byHand(`{{key}} cannot be imported where the card needs it`),
  migrationFlag: byHand(`"{{key}}" cannot be moved into capabilities that other code shares`),
  migrationBoolean: byHand(`"{{key}}" is given text, which 1.x does not turn into a boolean`),
  migrationComment: byHand(`a comment would be separated from "{{key}}"`),
  migrationConflict: byHand(`the cards of this file need different forms of one part`),
};

const IN_INTERFACES = `Move it into an AgentInterface in "supported_interfaces".`;

/** What to do in 1.x about a keyword of 0.x, by its folded name. */
const SUCCESSORS = new Map(
  Object.entries({
    url: IN_INTERFACES,
    preferredTransport: IN_INTERFACES,
    protocolVersion: IN_INTERFACES,
    additionalInterfaces: `Move its entries into "supported_interfaces".`,
    supportsAuthenticatedExtendedCard: `Pass "extended_agent_card" to AgentCapabilities.`,
    security: `Write "security_requirements", with a SecurityRequirement for each entry.`,
    authentication: `Write "security_schemes" and "security_requirements".`,
    stateTransitionHistory: "Remove it.",
    type: "Remove it.",
    transport: `Rename it to "protocol_binding".`,
    in: `Rename it to "location".`,
  }).map(([field, advice]) => [fold(field), advice]),
);

/** What to do about a name of the other generation, by its path. */
function adviceOnName(path: string, generation: string): string {
  if (path.startsWith("a2a.server.apps"))
    return "Build the app from create_agent_card_routes and create_jsonrpc_routes of a2a.server.routes.";
  if (path.startsWith("a2a.server.routes")) return "Use A2AStarletteApplication of a2a.server.apps, or require 1.x.";
  if (path === "a2a.types.In") return `Write "header", "query" or "cookie".`;
  if (path === "a2a.types.TransportProtocol")
    return "Import it from a2a.utils.constants, where its members are in capitals.";
  if (path.endsWith("TransportProtocol")) return "Import it from a2a.types, where its members are in lower case.";
  if (path.includes("MutualTLS")) return "Write MutualTlsSecurityScheme.";
  if (path.includes("MutualTls")) return "Write MutualTLSSecurityScheme.";
  if (path.endsWith("Part")) return "Use Part, as in Part(text=…).";
  return generation === "1.x"
    ? "Move this code to the classes of 1.x, or require 0.3."
    : "Write the form of v0.3, or require 1.x.";
}

function adviceOnAttribute(key: string): string {
  if (/validate|parse/.test(key)) return "Use ParseDict of google.protobuf.json_format.";
  if (key.includes("copy")) return "Use copy.deepcopy, and then set the fields.";
  if (/^(?:model_dump\w*|dict|json)$/.test(key))
    return "Use MessageToDict or MessageToJson of google.protobuf.json_format.";
  if (/^(?:url|preferred_transport|protocol_version|additional_interfaces)$/.test(key))
    return `Use "supported_interfaces".`;
  return "Use one of its fields, in snake_case.";
}

const ADVICE: Partial<Record<Observation["kind"], (data: NonNullable<Observation["data"]>) => string>> = {
  oldKeyword: ({ key }) => SUCCESSORS.get(fold(String(key))) ?? "Remove it.",
  lackingName: ({ name, generation }) => adviceOnName(String(name), String(generation)),
  lackingAttribute: ({ key }) => adviceOnAttribute(String(key)),
};

/** Adds the remedy, where that depends on what was observed. */
export function withPythonWords(observation: Observation): Observation {
  const { kind, data = {} } = observation;
  const advice = ADVICE[kind]?.(data);
  return advice === undefined ? observation : { ...observation, data: { ...data, advice } };
}
