import { analyse, JsonDocument, resolveSettings } from "@agent-card-lint/core";

/** The rules that report a value which stands in for the real one: `${AGENT_URL}`, or `http://localhost:8000`. */
const BLANK_RULES = new Set(["no-placeholder", "no-private-host", "interface-url", "valid-url"]);

type JsonNode = JsonDocument["root"];

/**
 * Fills the blanks of an earlier `version` of a card with the values that a step put in for those of `template`.
 * A card that is rendered in place then differs from that version only in what the change did.
 */
export function renderLike(version: Uint8Array, template: Uint8Array, rendered: Uint8Array): Uint8Array {
  const { findings } = analyse(template, resolveSettings({}));
  const blanks = new Set(findings.filter(({ rule }) => BLANK_RULES.has(rule)).map(({ pointer }) => pointer));
  if (blanks.size === 0) return version;

  const values = new Map<unknown, unknown>();
  const pair = (blank: JsonNode, filled: JsonNode): void => {
    if (!blank || !filled) return;
    if (blank.isString() && blanks.has(blank.pointer)) values.set(blank.value, filled.value);
    for (const member of blank.members) pair(member, filled.member(member.name));
    const { elements } = filled;
    for (const [index, element] of blank.elements.entries()) pair(element, elements[index]);
  };
  pair(new JsonDocument(template).root, new JsonDocument(rendered).root);
  const old = new JsonDocument(version).root;
  return old ? Buffer.from(JSON.stringify(old.value, (_, value: unknown) => values.get(value) ?? value)) : version;
}
