import { defineRule } from "../../contract/rule.ts";
import { reportsObservations } from "../support/observations.ts";
import { NEW_ENDPOINT, pythonCard, requiring } from "../support/python-example.ts";

const file = requiring("a2a-sdk>=1");

const MESSAGES = {
  unreadCard:
    'The card that is served here is made at run time, so it was not checked. Start the agent, and lint its URL with "agent-card-lint http://localhost:PORT".',
};

export const uncheckedCard = defineRule({
  name: "unchecked-card",
  severity: "warning",
  summary: "Warn of a card that is served but cannot be read from the code.",
  why: "A card that comes from an installed package, a database or a request cannot be checked in the code, and must not look as if it had passed. [Lint the served card](../served-cards.md) instead, and then suppress this warning with a comment. A card that is loaded from a JSON file is checked in that file.",
  messages: MESSAGES,
  examples: {
    bad: `from a2a.server.routes import create_agent_card_routes
from catalogue import fetch_card

routes = create_agent_card_routes(fetch_card())
`,
    good: pythonCard(NEW_ENDPOINT),
    badFile: file,
    goodFile: file,
  },
  checkCode: reportsObservations(MESSAGES),
});
