import { profilesNamed } from "../../clients/names.ts";
import { defineRule } from "../../contract/rule.ts";
import type { RuleSettings } from "../../contract/rule-settings.ts";
import { majorMinor } from "../../spec/versions.ts";
import { NEW_ENDPOINT, OLD_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";
import { reportsObservations } from "../support/observations.ts";
import { GO_MESSAGES } from "./sdk-messages/go.ts";
import { JAVA_MESSAGES } from "./sdk-messages/java.ts";
import { SCRIPT_AFTER_FIX, SCRIPT_MESSAGES } from "./sdk-messages/javascript.ts";
import { PYTHON_AFTER_FIX, PYTHON_MESSAGES, withPythonWords } from "./sdk-messages/python.ts";

const file = requiring("a2a-sdk>=1");

const MESSAGES = {
  ...PYTHON_MESSAGES,
  ...SCRIPT_MESSAGES,
  ...GO_MESSAGES,
  ...JAVA_MESSAGES,
};

const hasOldClients = ({ target = "1.0", clients }: RuleSettings): boolean =>
  target !== "1.0" || profilesNamed(clients).some(({ parser }) => parser.layout === "0.3");

export const sdkUsage = defineRule({
  name: "sdk-usage",
  severity: "error",
  summary: "Disallow a card that the project's SDK refuses or misreads.",
  why: `The generations of the official SDKs take different arguments. Python's 1.x raises on a keyword that it does not know, where 0.3 drops it, and 0.3 serves a scheme in the v1.0 form as mutual TLS. JavaScript's 1.x holds a scheme in a form that clients cannot read, until \`AgentCard.toJSON\` converts it.

A card that is written for SDK 0.x, in a project that requires 1.x, is migrated by the fix: all of it or none. The rest of the program has its own migration. See [Cards in code](../cards-in-code.md).`,
  repair: "fix",
  messages: {
    ...MESSAGES,
    claimsV1: `The card claims protocol "{{version}}", but {{sdk}} speaks only 0.x, so a client that believes it calls methods that the server lacks. State the version that the SDK speaks, or move to SDK 1.x.`,
  },
  afterFix: { ...PYTHON_AFTER_FIX, ...SCRIPT_AFTER_FIX },
  examples: { bad: pythonCard(OLD_ENDPOINT), good: pythonCard(NEW_ENDPOINT), badFile: file, goodFile: file },
  checkCode(context) {
    const isDual = hasOldClients(context.settings);
    const observations = context.observations.map((each) => withPythonWords(isDual ? (each.forDual ?? each) : each));
    reportsObservations(MESSAGES)({ ...context, observations });
  },
  check({ card, oldSdk, report }) {
    const at = card.root.text("protocolVersion");
    if (oldSdk === undefined || !at || !majorMinor(at.value)?.startsWith("1.")) return;
    report({ messageId: "claimsV1", at, data: { version: at.value, sdk: oldSdk } });
  },
});
