import { defineRule } from "../../contract/rule.ts";
import { addMember, remove, rename, suggest } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import { oncePerCard, type Card } from "../../model/card.ts";
import type { Entity } from "../../model/entity.ts";
import { shapeOf } from "../../model/shape.ts";
import { nounFor } from "../support/nouns.ts";

const wrappersOf = oncePerCard(
  ({ schemes }) =>
    new Map<Entity, (Entity | undefined)[]>(
      schemes.map(({ entity, wrapped }) => [entity, wrapped.map(({ body }) => body)]),
    ),
);

/** The neighbouring object that has a field of this name and lacks it. */
function findHome(card: Card, entity: Entity, member: Located): { home: Entity; name: string } | undefined {
  const neighbours: Partial<Record<Entity["kind"], (Entity | undefined)[]>> = {
    card: [card.capabilities, card.provider],
    capabilities: [card.root],
    scheme: wrappersOf(card).get(entity),
  };
  for (const home of neighbours[entity.kind] ?? []) {
    const field = home?.vocabulary.fieldFor(member.name);
    if (home && field && !field.isOld && !home.member(field.name)) return { home, name: field.name };
  }
  return undefined;
}

export const noUnknownFields = defineRule({
  name: "no-unknown-fields",
  severity: "warning",
  summary: "Disallow keys that no version of A2A has.",
  why: "Clients ignore a key that they do not know, so a misspelled or misplaced field silently has no effect. `$schema` and keys that start with `x-` or `x_` are accepted as your own. No fix ever deletes an unknown key.",
  spec: "5.7",
  repair: "suggest",
  messages: {
    unknown: `A2A has no "{{key}}" in the {{object}}, so clients ignore it. If it is your own, prefix it with "x-" or move it into an extension's "params".`,
    nearMiss: `A2A has no "{{key}}" in the {{object}}, so clients ignore it. Did you mean "{{name}}"?`,
    misplaced: `Clients ignore "{{key}}" here: it belongs in the {{home}}. Move it there.`,
  },
  examples: {
    bad: { capabilities: { streming: true } },
    good: { capabilities: { streaming: true }, "x-team": "logistics" },
  },
  check({ card, report }) {
    for (const { entity, member, meant } of shapeOf(card).unknown) {
      const place = { at: member, mark: "key" } as const;
      const data = { key: member.name, object: nounFor(entity) };
      const found = findHome(card, entity, member);
      if (found) {
        const home = entity.kind === "scheme" ? "scheme's wrapper" : nounFor(found.home);
        const move = suggest(
          `Move it into the ${home}.`,
          remove(member),
          addMember(found.home.node, found.name, member),
        );
        report({ ...place, messageId: "misplaced", data: { ...data, home }, suggestions: [move] });
      } else if (meant !== undefined) {
        const suggestions = [suggest(`Rename it to "${meant}".`, rename(member, meant))];
        report({ ...place, messageId: "nearMiss", data: { ...data, name: meant }, suggestions });
      } else {
        report({ ...place, messageId: "unknown", data });
      }
    }
  },
});
