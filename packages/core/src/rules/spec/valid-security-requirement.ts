import { defineRule, type CardContext } from "../../contract/rule.ts";
import { set } from "../../edit/edits.ts";
import { findDoubtfulScheme, rewriteRequirement } from "../../migrate/requirement-forms.ts";
import type { Requirement, RequirementList } from "../../model/requirements.ts";
import { VENDOR_KEY, vocabularyOf } from "../../spec/vocabulary.ts";
import { BEARER, securedBy } from "../support/examples.ts";

const messages = {
  unwrapped: `Scheme "{{name}}" must be inside "schemes". Clients skip it here, and call without its credentials.`,
  malformed: `Clients cannot read this requirement, and call without its credentials. Write it as { "schemes": { "login": { "list": […] } } }, with your scheme's name and scopes.`,
  bareScopes: `The scopes of "{{name}}" must be written { "list": […] }. Given a bare list, clients lose the scopes or refuse the card. The Go SDK (a2a-go 2.3) always writes a bare list, so a Go server must serve the card from a JSON file.`,
  strayKey: `Clients do not read "{{key}}", and would ask for no scopes. Put the scopes under "list".`,
  notV03: `v0.3 clients cannot read this as a requirement. "security" is a list of objects that give each scheme's scopes, such as [{ "login": ["read"] }].`,
};

type Report = CardContext<keyof typeof messages>["report"];

function checkCurrent(requirement: Requirement, report: Report): void {
  const { wrapper, unwrapped, requiredSchemes, isReadable } = requirement;
  const [stray] = unwrapped;
  if (stray) {
    const problem = { data: { name: stray.name }, at: stray.node, mark: "key" } as const;
    const fix = isReadable && !findDoubtfulScheme(requirement) ? rewriteRequirement(requirement) : undefined;
    report({ ...problem, messageId: fix || wrapper ? "unwrapped" : "malformed", fix });
  }
  for (const { name, node } of requiredSchemes.filter((required) => required.node.parent === wrapper)) {
    if (node.isList()) report({ messageId: "bareScopes", data: { name }, at: node, fix: [set(node, { list: node })] });
    for (const at of node.members.filter((member) => !vocabularyOf("scopeList").fieldFor(member.name))) {
      if (!VENDOR_KEY.test(at.name)) report({ messageId: "strayKey", data: { key: at.name }, at, mark: "key" });
    }
  }
}

function checkOld({ node, requirements }: RequirementList, report: Report): void {
  const isFlat = ({ wrapper, requiredSchemes, isReadable }: Requirement) =>
    isReadable && !wrapper && requiredSchemes.every((required) => required.node.isList());
  const wrong = node.isList()
    ? [
        ...node.elements.filter((element) => !element.isObject()),
        ...requirements.filter((requirement) => !isFlat(requirement)).map(({ entity }) => entity.node),
      ]
    : [node];
  for (const at of wrong) report({ messageId: "notV03", at });
}

export const validSecurityRequirement = defineRule({
  name: "valid-security-requirement",
  severity: "error",
  summary: 'Require each security requirement to have the form `{ "schemes": { name: { "list": scopes } } }`.',
  why: "Every client reads a requirement without its `schemes` wrapper as an empty one, which allows anonymous calls. The fix adds the missing wrappers. For the targets `0.3` and `dual`, the rule also checks the form of `security`.",
  spec: "4.5",
  repair: "fix",
  messages,
  examples: { bad: { ...securedBy(BEARER), securityRequirements: [{ login: [] }] }, good: securedBy(BEARER) },
  assumes: {
    notV03: ["./**", "/securitySchemes"],
    unwrapped: ["../**", "/securitySchemes"],
    malformed: ["../**", "/securitySchemes"],
  },
  check({ card, report }) {
    for (const { current, old } of card.securities) {
      for (const requirement of current?.requirements ?? []) checkCurrent(requirement, report);
      if (old && card.target !== "1.0") checkOld(old, report);
    }
  },
});
