import { defineRule } from "../../contract/rule.ts";
import { NEW_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";
import { reportsObservations } from "../support/observations.ts";

const file = requiring("a2a-sdk>=1");

const MESSAGES = {
  tooLarge: "The file is larger than 1 MiB, so no card in it was checked. Move the card into a file of its own.",
  encoding: "The file is not UTF-8, so no card in it was checked. Save it as UTF-8.",
  syntax: "The file is not valid {{language}} here, so the card in it was not checked. Fix the syntax error.",
  importSyntax:
    "The file is not valid {{language}} here, so what a card imports from it was not checked. Fix the syntax error.",
};

export const validSource = defineRule({
  name: "valid-source",
  severity: "error",
  summary: "Require a source file that holds a card to parse, in UTF-8 and at most 1 MiB.",
  why: "A card in a file that cannot be parsed cannot be checked, and must not pass for a valid one. A file that shows no sign of a card is left to your compiler. See [Cards in code](../cards-in-code.md).",
  messages: MESSAGES,
  examples: {
    bad: pythonCard(NEW_ENDPOINT.replace(")", "")),
    good: pythonCard(NEW_ENDPOINT),
    badFile: file,
    goodFile: file,
  },
  checkCode: reportsObservations(MESSAGES),
});
