import { text } from "../../../../test/support/cards.js";
import { filesInMemory } from "../../../../test/support/repository.js";
import { applyFixes, resolveSettings } from "../../src/index.ts";

/** The place of a card in a project that requires this range of the Python SDK. */
export const inProject = (range) => ({
  repository: { files: filesInMemory({ "requirements.txt": `a2a-sdk${range}` }), path: "agent-card.json" },
});

export const fixedIn = (file, value, config = {}) =>
  JSON.parse(applyFixes(text(value), resolveSettings(config), file).output ?? text(value));
