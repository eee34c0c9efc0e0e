import { defineRule } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { describeType, isEmpty } from "../../json/value.ts";
import { recogniseCard } from "../../model/recognise.ts";

function isErc8004(root: Located): boolean {
  const type = root.member("type");
  return (
    (type?.isString() === true && /(?:eip|erc)-?8004/i.test(type.value)) || root.member("registrations") !== undefined
  );
}

/** Looks two levels down, which reaches a card in a response such as `{ "result": { "card": … } }`. */
function findWrappedCard({ members }: Located): Located | undefined {
  return [...members, ...members.flatMap((member) => member.members)].find((member) => recogniseCard(member));
}

export const isAgentCard = defineRule({
  name: "is-agent-card",
  severity: "error",
  summary: "Require the file to be an A2A agent card.",
  why: `Other protocols and home-made manifests use the same file name, and an A2A client can do nothing with them. One finding that says so helps more than a list of missing fields, so no other rule runs on such a file.

An object counts as a card when it has \`supportedInterfaces\`, \`defaultInputModes\`, \`defaultOutputModes\` or \`preferredTransport\` in any casing, an A2A capability flag such as \`streaming\`, or a \`url\` together with \`skills\` that are objects. A \`.well-known/agent.json\` that a search finds is skipped if it is valid JSON and no card.`,
  spec: "4.4.1",
  messages: {
    notObject: "The file holds {{type}}, but an agent card is one JSON object. Publish each card as a file of its own.",
    empty:
      "The file holds an empty object, which no client can use. Write the card, starting with its name, description and supportedInterfaces.",
    wrapped: `The agent card is wrapped in "{{key}}", where clients will not look. Publish that object alone.`,
    erc8004:
      "This looks like an ERC-8004 registration, not an A2A agent card. Publish it under another name, or exclude it in the config.",
    manifest:
      "This looks like a manifest of another kind: it has none of the fields that mark an A2A agent card, such as supportedInterfaces or defaultInputModes. Add the A2A fields, or exclude the file in the config.",
  },
  examples: {
    bad: `{ "agentCard": { "name": "Parcel Agent", "defaultInputModes": ["text/plain"] } }`,
    good: { name: "Parcel Agent" },
  },
  checkDocument({ document: { root }, card, report }) {
    if (!root || card) return;
    const place = { at: root, mark: "key" } as const;
    const inner = findWrappedCard(root);
    if (!root.isObject()) report({ ...place, messageId: "notObject", data: { type: describeType(root.value) } });
    else if (isEmpty(root.value)) report({ ...place, messageId: "empty" });
    else if (inner) report({ ...place, at: inner, messageId: "wrapped", data: { key: inner.name } });
    else report({ ...place, messageId: isErc8004(root) ? "erc8004" : "manifest" });
  },
});
