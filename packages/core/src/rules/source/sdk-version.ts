import { defineRule } from "../../contract/rule.ts";
import { OLD_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";
import { reportsObservations } from "../support/observations.ts";

const MESSAGES = {
  openRange:
    "This card is written for SDK 0.x, but {{sdk}} allows 1.x and no lock file holds it back, so a fresh install breaks it. Cap the range below 1, commit a lock file, or require 1.x and run --fix.",
};

export const sdkVersion = defineRule({
  name: "sdk-version",
  severity: "warning",
  summary: "Warn of a card for SDK 0.x in a project that would install 1.x.",
  why: "With an open range and no lock file, a fresh install gets SDK 1.x, where a card for 0.x raises or does not compile. Cap the range, commit a lock file, or require 1.x and let `--fix` migrate the card.",
  messages: MESSAGES,
  examples: {
    bad: pythonCard(OLD_ENDPOINT),
    good: pythonCard(OLD_ENDPOINT),
    badFile: requiring("a2a-sdk>=0.3"),
    goodFile: requiring("a2a-sdk>=0.3,<1"),
  },
  checkCode: reportsObservations(MESSAGES),
});
