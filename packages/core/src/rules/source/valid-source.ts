import { defineRule } from "../../contract/rule.ts";
import { NEW_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";

const file = requiring("a2a-sdk>=1");

export const validSource = defineRule({
  name: "valid-source",
  severity: "error",
  summary: "Require a source file that holds a card to parse, in UTF-8 and at most 1 MiB.",
  why: "A card in a file that cannot be parsed cannot be checked, and must not pass for a valid one. A file that shows no sign of a card is left to your compiler. See [Cards in code](../cards-in-code.md).",
  messages: {},
  examples: {
    bad: pythonCard(NEW_ENDPOINT.replace(")", "")),
    good: pythonCard(NEW_ENDPOINT),
    badFile: file,
    goodFile: file,
  },
});
