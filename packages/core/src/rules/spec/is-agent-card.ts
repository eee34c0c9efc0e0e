import { defineRule } from "../../contract/rule.ts";
import type { Located } from "../../json/located.ts";
import { describeType, isEmpty } from "../../json/value.ts";
import { Entity } from "../../model/entity.ts";
import { recogniseCard } from "../../model/recognise.ts";
import { REQUIRED_IN_V03 } from "../../spec/old-fields.ts";
import type { Target } from "../../spec/versions.ts";
import { VENDOR_KEY } from "../../spec/vocabulary.ts";
import { sampleMember } from "../support/sample-values.ts";
import { reportsObservations } from "../support/observations.ts";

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

/** The required fields that an object lacks to be a card. A top-level `url` gives it an interface. */
function absentFieldsOf(root: Entity<"card">, target: Target | undefined): string[] {
  const required = root.vocabulary.fields.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const needsList = target !== "0.3" && !root.member("url");
  return [...required, ...(target === "0.3" ? (REQUIRED_IN_V03.card ?? []) : [])].filter(
    (name) => !root.member(name) && (needsList || name !== "supportedInterfaces"),
  );
}

/** Whether an object holds only fields of a card, each in its form: `{ "name": "…", "description": "…" }`. */
function isUnfinishedCard({ node, vocabulary }: Entity<"card">): boolean {
  return node.members.every((member) => {
    const field = vocabulary.fieldFor(member.name);
    if (!field) return VENDOR_KEY.test(member.name);
    // With real interfaces, the object would have been recognised as a card.
    return field.name !== "supportedInterfaces" && !member.elements.some((element) => element.isString());
  });
}

/** In two parts, because a message shortens a value that is as long as both. */
function sampleMembersFor(names: string[]): { members: string; skills: string } {
  const members = names.flatMap((name) => (name === "skills" ? [] : (sampleMember("card", name) ?? []))).join(", ");
  return { members, skills: names.includes("skills") ? `, ${sampleMember("card", "skills") ?? ""}` : "" };
}

const IN_CODE = {
  noCardInCode:
    "No agent card is written out in this file, so nothing was checked. Name the file that has its fields, or lint the URL that serves it.",
};

export const isAgentCard = defineRule({
  name: "is-agent-card",
  severity: "error",
  summary: "Require the file to be an A2A agent card.",
  why: `Other protocols and home-made manifests use the same file name, and an A2A client can do nothing with them. One finding that says so helps more than a list of missing fields, so no other rule runs on such a file.

An object counts as a card when it has one of these:

- \`supportedInterfaces\`, \`defaultInputModes\`, \`defaultOutputModes\` or \`preferredTransport\`, in any casing, unless the value is plainly something else, such as \`["telegram"]\`;
- an A2A capability flag, such as \`streaming\`;
- a \`url\`, and \`skills\` that are objects.

A \`.well-known/agent.json\` that a search finds is skipped if it is valid JSON and no card.`,
  spec: "4.4.1",
  messages: {
    ...IN_CODE,
    notObject: "The file holds {{type}}, but an agent card is one JSON object. Publish each card as a file of its own.",
    empty:
      "The file holds an empty object, which no client can use. Write the card, starting from: {{members}}{{skills}}.",
    unfinished:
      "This is only the start of an agent card, which no client can use. Add the other required fields, such as: {{members}}{{skills}}.",
    wrapped: `The agent card is wrapped in "{{key}}", where clients will not look. Publish that object alone.`,
    erc8004:
      "This looks like an ERC-8004 registration, not an A2A agent card. Publish it under another name, or exclude it in the config.",
    manifest:
      "This looks like a manifest of another kind: nothing in it marks an A2A agent card. Exclude the file in the config, or add what a card needs: {{fields}}.",
  },
  examples: {
    bad: `{ "agentCard": { "name": "Parcel Agent", "defaultInputModes": ["text/plain"] } }`,
    good: { name: "Parcel Agent" },
  },
  checkDocument({ document: { root }, card, settings, report }) {
    if (!root || card) return;
    const place = { at: root, mark: "key" } as const;
    const inner = findWrappedCard(root);
    if (!root.isObject()) report({ ...place, messageId: "notObject", data: { type: describeType(root.value) } });
    else if (inner) report({ ...place, at: inner, messageId: "wrapped", data: { key: inner.name } });
    else if (isErc8004(root)) report({ ...place, messageId: "erc8004" });
    else {
      const object = new Entity(root, "card");
      const absent = absentFieldsOf(object, settings.target);
      if (isUnfinishedCard(object)) {
        report({ ...place, messageId: isEmpty(root.value) ? "empty" : "unfinished", data: sampleMembersFor(absent) });
      } else report({ ...place, messageId: "manifest", data: { fields: absent.join(", ") } });
    }
  },
  checkCode: reportsObservations(IN_CODE),
});
