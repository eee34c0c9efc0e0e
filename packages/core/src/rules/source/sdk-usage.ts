import { defineRule } from "../../contract/rule.ts";
import { NEW_ENDPOINT, OLD_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";
import { reportsObservations } from "../support/observations.ts";
import { fold } from "../../text/words.ts";

const file = requiring("a2a-sdk>=1");

const MESSAGES = {
  positional: `{{class}} takes keywords only, so this argument raises TypeError. Name the field that it is for.`,
  tooNew: `{{sdk}} silently drops "{{key}}", so the served card lacks it. Require {{firstRelease}} or later, or remove it.`,
  droppedField: `"{{key}}" belongs to SDK 1.x, and {{sdk}} silently drops it from {{class}}. Write the field of v0.3, or require 1.x.`,
  oldKeyword: `{{class}} has no "{{key}}" in {{sdk}}, so the call raises ValueError. {{successor}}`,
  unknownKeyword: `{{class}} has no "{{key}}" in {{sdk}}, so the call raises ValueError. Remove it, or move it into an extension's "params".`,
  misspelledKeyword: `{{class}} has no "{{key}}" in {{sdk}}, so the call raises ValueError. Did you mean "{{name}}"?`,
  removedEnum: `"{{name}}" is gone from a2a.types in {{sdk}}, so the import fails. Write "{{value}}".`,
  renamedClass: `{{sdk}} has no {{actual}}, so the import fails. Write {{expected}}.`,
  wrongClass: `"{{key}}" takes {{expected}}, so {{sdk}} raises on this {{actual}}. Pass the class that it takes.`,
  notAContainer: `"{{key}}" takes a {{container}}, so {{sdk}} raises on a single object. Put it in a {{container}}.`,
  unwrappedScheme: `{{sdk}} raises on a scheme in the form of v0.3. Write SecurityScheme({{wrapper}}=…), without "type".`,
  bareRequirement: `{{sdk}} raises on a requirement in the form of v0.3. Write SecurityRequirement(schemes={name: StringList(list=scopes)}).`,
  bareScopes: `{{sdk}} raises TypeError on a bare list of scopes. Write StringList(list=scopes).`,
  mutualTls: `{{sdk}} finds no scheme of v0.3 here and serves it as mutual TLS, so clients send the wrong credentials. Use one of its classes, such as HTTPAuthSecurityScheme.`,
  refusedScheme: `{{sdk}} finds no scheme of v0.3 here, so the call raises. Use one of its classes, such as HTTPAuthSecurityScheme.`,
  pythonTooNew: `This card is written for SDK 1.x, but the project installs {{sdk}}, which demands "url" and raises. Require a2a-sdk 1.x.`,
  pythonTooOld: `This card is written for SDK 0.x, but the project requires {{sdk}}, whose AgentCard raises on it. Run --fix to migrate it.`,
  scriptTooNew: `This card is written for SDK 1.x, but the project installs {{sdk}}, which speaks only A2A 0.3 and knows no "supportedInterfaces". Require 1.x, or give the card a "url".`,
  scriptTooOld: `This card is written for SDK 0.x, but the project requires {{sdk}}, whose server and clients need "supportedInterfaces". Migrate it to the types of 1.x.`,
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

export const sdkUsage = defineRule({
  name: "sdk-usage",
  severity: "error",
  summary: "Disallow a card that the project's SDK refuses or misreads.",
  why: `The generations of the official SDKs take different arguments. Python's 1.x raises on a keyword that it does not know, where 0.3 drops it, and 0.3 serves a scheme in the v1.0 form as mutual TLS.

A card that is written for SDK 0.x, in a project that requires 1.x, is migrated by the fix: all of it or none. The rest of the program has its own migration. See [Cards in code](../cards-in-code.md).`,
  repair: "fix",
  messages: MESSAGES,
  examples: { bad: pythonCard(OLD_ENDPOINT), good: pythonCard(NEW_ENDPOINT), badFile: file, goodFile: file },
  checkCode({ observations, report }) {
    const advised = observations.map((each) => {
      const successor = each.kind === "oldKeyword" && (SUCCESSORS.get(fold(String(each.data?.key))) ?? "Remove it.");
      return successor ? { ...each, data: { ...each.data, successor } } : each;
    });
    reportsObservations(MESSAGES)({ observations: advised, report });
  },
});
