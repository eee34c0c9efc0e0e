import { defineRule } from "../../contract/rule.ts";
import { rename, suggest } from "../../edit/edits.ts";
import type { RequiredScheme, Security } from "../../model/requirements.ts";
import { nearMiss } from "../../text/nearest.ts";
import { quotedList } from "../../text/words.ts";
import { BEARER, securedBy } from "../support/examples.ts";
import { hasMisspelled } from "../support/misspelled.ts";

/** In a requirement that has no wrapper and cannot be read, a key need not be a scheme's name at all. */
function namedSchemes({ current, old }: Security): RequiredScheme[] {
  return [current, old]
    .flatMap((list) => list?.requirements ?? [])
    .flatMap(({ wrapper, isReadable, requiredSchemes }) => (wrapper || isReadable ? requiredSchemes : []));
}

export const noUndefinedScheme = defineRule({
  name: "no-undefined-scheme",
  severity: "error",
  summary: "Require each scheme that a requirement names to be declared.",
  why: "A client cannot meet a requirement whose scheme it cannot look up. Names are case-sensitive.",
  spec: "4.5",
  repair: "suggest",
  messages: {
    undeclared: `Scheme "{{name}}" is not in "securitySchemes", so no client can meet this requirement. Declare it, or use {{declared}}.`,
    noneDeclared: `Scheme "{{name}}" is required, but the card declares none, so no client can authenticate. Add it to "securitySchemes".`,
  },
  examples: {
    bad: { ...securedBy(BEARER), securityRequirements: [{ schemes: { Login: { list: [] } } }] },
    good: securedBy(BEARER),
  },
  assumes: ["/securitySchemes", "..", "./**"],
  check({ card, report }) {
    const schemes = card.root.field("securitySchemes");
    if (card.requiredSchemes.every(({ name }) => schemes?.member(name)) || (schemes && !schemes.isObject())) return;
    if (!card.root.member("securitySchemes") && hasMisspelled(card, "securitySchemes")) return;
    const names = Object.keys(schemes?.value ?? {});
    for (const { name, node } of card.securities.flatMap(namedSchemes)) {
      if (schemes?.member(name)) continue;
      const likely = names.length === 1 ? names[0] : nearMiss(name, names);
      const isFree = likely !== undefined && !node.parent?.member(likely);
      report({
        messageId: names.length > 0 ? "undeclared" : "noneDeclared",
        data: { name, declared: quotedList(likely === undefined ? names : [likely], "or") },
        at: node,
        mark: "key",
        suggestions: isFree ? [suggest(`Use "${likely}".`, rename(node, likely))] : [],
      });
    }
  },
});
