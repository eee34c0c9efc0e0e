import { defineRule } from "../../contract/rule.ts";
import { set, suggest } from "../../edit/edits.ts";
import { definitionsOf, type Scheme } from "../../model/schemes.ts";
import { nearMiss } from "../../text/nearest.ts";
import { EXAMPLE_FLOW, oauthScheme, securedBy } from "../support/examples.ts";

/** None where the scheme is not OAuth, or a flow's scopes cannot be read. */
function scopesOf(scheme: Scheme): { set: Set<string>; list: string[] } | undefined {
  const flows = definitionsOf(scheme).flatMap((definition) => definition.flows);
  if (flows.length === 0 || flows.some(({ scopes }) => !scopes)) return undefined;
  const list = flows.flatMap(({ scopes }) => [...(scopes ?? [])]);
  return { set: new Set(list), list };
}

const SCHEME = oauthScheme({ clientCredentials: EXAMPLE_FLOW });

export const noUndefinedScope = defineRule({
  name: "no-undefined-scope",
  severity: "warning",
  summary: "Require each OAuth scope in a requirement to be listed by the scheme's flow.",
  why: "A client asks the authorization server for the scopes that a requirement names, and a misspelled one is refused.",
  spec: "4.5",
  repair: "suggest",
  messages: {
    unlisted: `Scheme "{{name}}" does not list the scope "{{scope}}", so a request for it may be refused. Add it to the flow's "scopes", or correct it.`,
  },
  examples: { bad: securedBy(SCHEME, ["raed"]), good: securedBy(SCHEME, ["read"]) },
  assumes: ["/securitySchemes/*/flows/*/scopes", "/securitySchemes/*/*/flows/*/scopes"],
  check({ card, report }) {
    if (card.requiredSchemes.every(({ scopes }) => scopes.length === 0)) return;
    const offered = new Map(card.schemes.map((scheme) => [scheme.name, scopesOf(scheme)]));
    for (const { name, scopes } of card.requiredSchemes) {
      const known = offered.get(name);
      if (!known) continue;
      for (const at of scopes.filter(({ value }) => !known.set.has(value))) {
        const likely = nearMiss(at.value, known.list);
        const suggestions = likely === undefined ? [] : [suggest(`Use "${likely}".`, set(at, likely))];
        report({ messageId: "unlisted", data: { name, scope: at.value }, at, suggestions });
      }
    }
  },
});
