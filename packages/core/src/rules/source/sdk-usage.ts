import { defineRule } from "../../contract/rule.ts";
import { NEW_ENDPOINT, OLD_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";

const file = requiring("a2a-sdk>=1");

export const sdkUsage = defineRule({
  name: "sdk-usage",
  severity: "error",
  summary: "Disallow a card that the project's SDK refuses or misreads.",
  why: `The generations of the official SDKs take different arguments. Python's 1.x raises on a keyword that it does not know, where 0.3 drops it, and 0.3 serves a scheme in the v1.0 form as mutual TLS.

A card that is written for SDK 0.x, in a project that requires 1.x, is migrated by the fix: all of it or none. The rest of the program has its own migration. See [Cards in code](../cards-in-code.md).`,
  repair: "fix",
  messages: {},
  examples: { bad: pythonCard(OLD_ENDPOINT), good: pythonCard(NEW_ENDPOINT), badFile: file, goodFile: file },
});
