import { defineRule, type CardContext, type Problem } from "../../contract/rule.ts";
import { rename, suggest } from "../../edit/edits.ts";
import { findPythonLoader, isPythonSpelling } from "../../migrate/python-loader.ts";
import type { Card } from "../../model/card.ts";
import { shapeOf } from "../../model/shape.ts";
import type { StrayKey } from "../../model/stray-keys.ts";
import { describeSdk } from "../../sdk/project-sdk.ts";
import { requirementsKeyFor } from "../../spec/versions.ts";
import { vocabularyOf } from "../../spec/vocabulary.ts";
import { nearMiss } from "../../text/nearest.ts";
import { fold } from "../../text/words.ts";
import { groupBy } from "../../util/group-by.ts";
import { nounFor } from "../support/nouns.ts";
import { placeOfField, repairStrayKey } from "../support/stray-key-repairs.ts";
import { schemeTypeAssumptions } from "../support/assumptions.ts";

const messages = {
  unknown: `A2A has no "{{key}}" in the {{object}}{{times}}, so clients ignore it. If it is your own, prefix it with "x-", move it into an extension's "params", or list it in the config's "ownFields".`,
  nearMiss: `A2A has no "{{key}}" in the {{object}}{{times}}, so clients ignore it. {{remedy}}`,
  misplaced: `Clients ignore "{{key}}" in the {{object}}{{times}}. {{remedy}}`,
  pythonSpelling: `"{{key}}" is Python's name for "{{name}}". The project's {{sdk}} loads it and serves it in camelCase. Rename it, so that other readers of the file find it too.`,
  authentication: `A2A has no "{{key}}" in the {{object}}{{times}}, so clients send no credentials for it. If the agent needs some, declare them in "securitySchemes" and require them in "{{requirements}}". Then remove this key.`,
};

type KeyProblem = Problem<keyof typeof messages>;

/** In folded form: `auth`, `auth_schemes`, `requiresAuthentication`. */
const AUTHENTICATION_KEY =
  /^(?:requires?|supported)?auth(?:entication|orization)?(?:(?:scheme|method|type|mode|protocol|requirement)s?|required|config)?$/;

function problemOf(card: Card, stray: StrayKey, ownFields: string[]): KeyProblem {
  const { entity, member, meant } = stray;
  const place = { at: member, mark: "key" } as const;
  const data = { key: member.name, object: nounFor(entity), times: "" };
  const misplaced = (remedy: string): KeyProblem => ({ ...place, messageId: "misplaced", data: { ...data, remedy } });

  if (meant?.owner.member(meant.name)) {
    return misplaced(
      `They read "${meant.name}" ${placeOfField(stray, meant)}: keep the right value there, and remove this key.`,
    );
  }
  if (meant) {
    const { remedy, ...repairs } = repairStrayKey(card, stray, meant);
    if (meant.owner !== entity) return { ...misplaced(remedy), ...repairs };
    const advice = repairs.suggestions ? `Did you mean "${meant.name}"?` : remedy;
    return { ...place, messageId: "nearMiss", data: { ...data, remedy: advice }, ...repairs };
  }
  const ownField = nearMiss(member.name, ownFields);
  if (ownField !== undefined && !entity.node.member(ownField)) {
    const remedy = `Did you mean your own field "${ownField}"?`;
    const suggestions = [suggest(`Rename it to "${ownField}".`, rename(member, ownField))];
    return { ...place, messageId: "nearMiss", data: { ...data, remedy }, suggestions };
  }
  const capability = entity.kind === "card" && vocabularyOf("capabilities").fieldFor(member.name);
  if (capability && !capability.isOld) return misplaced(`It belongs in the capabilities object, which the card lacks.`);
  if (
    ["card", "capabilities", "skill", "interface"].includes(entity.kind) &&
    AUTHENTICATION_KEY.test(fold(member.name))
  ) {
    return { ...place, messageId: "authentication", data: { ...data, requirements: requirementsKeyFor(card.target) } };
  }
  return { ...place, messageId: "unknown", data };
}

/** One problem for the same key in several objects, at the first. Its repair covers them all. */
function mergeRepeatedKeys(problems: KeyProblem[]): KeyProblem[] {
  const [first, second] = problems;
  if (!first || !second) return problems;
  const edits = problems.flatMap(({ suggestions = [] }) => suggestions.flatMap((suggestion) => suggestion.edits));
  return [
    {
      ...first,
      data: { ...first.data, times: ` (${problems.length} times in this card)` },
      repeats: problems.slice(1).flatMap(({ at }) => at ?? []),
      fix: first.fix && problems.flatMap(({ fix = [] }) => fix),
      suggestions: first.suggestions?.map(({ description }) => ({ description, edits })),
    },
  ];
}

/** Elsewhere, `field-casing` owns these keys. */
function checkPythonSpellings(context: CardContext<keyof typeof messages>): void {
  const respelled = context.unknowns ? [] : shapeOf(context.card).respelled.filter(isPythonSpelling);
  const sdk = respelled.length > 0 && findPythonLoader(context);
  if (!sdk) return;
  for (const { member, name } of respelled) {
    const data = { key: member.name, name, sdk: describeSdk(sdk) };
    context.report({ messageId: "pythonSpelling", data, at: member, mark: "key", fix: [rename(member, name)] });
  }
}

const extensions = [{ uri: "https://example.com/extensions/customs/v1" }];

export const noUnknownFields = defineRule({
  name: "no-unknown-fields",
  severity: "warning",
  summary: "Disallow keys that no version of A2A has.",
  why: `Clients ignore a key that they do not know, so a misspelled or misplaced field silently has no effect. \`$schema\` and keys that start with \`x-\` or \`x_\` are accepted as your own, and so are those in [\`ownFields\`](../configuration.md#fields-of-your-own). The same key in several skills or interfaces is one finding, with a count.

The fix moves a well-formed field out of a neighbouring object, such as \`extensions\` into \`capabilities\`. A move that changes how clients call the agent is only suggested: a capability that is \`true\`, a required extension, an interface or a security requirement. No fix deletes an unknown key.

The Python SDK 0.3 loads snake_case. In a project on that SDK, this rule reports and renames such keys, in place of [field-casing](field-casing.md).`,
  spec: "5.7",
  repair: "fix",
  messages,
  examples: {
    bad: { extensions },
    good: { capabilities: { extensions }, "x-team": "logistics" },
  },
  assumes: schemeTypeAssumptions,
  check(context) {
    const { card, file, settings, report } = context;
    checkPythonSpellings(context);
    const { unknown } = shapeOf(card);
    if (unknown.length === 0) return;
    const { ownFields = [] } = settings.config;
    // An ignored key stays apart, so that it neither hides the others nor is counted with them.
    const alike = groupBy(
      unknown
        .filter(({ member }) => !ownFields.includes(member.name))
        .map((stray) => problemOf(card, stray, ownFields)),
      (problem) =>
        settings.ignoresFor("no-unknown-fields", file.path, problem.at).length > 0
          ? problem
          : JSON.stringify([problem.messageId, problem.data, problem.fix !== undefined]),
    );
    for (const problems of alike.values()) mergeRepeatedKeys(problems).forEach(report);
  },
});
