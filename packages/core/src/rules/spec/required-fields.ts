import { defineRule, type Problem } from "../../contract/rule.ts";
import { rename, set, suggest, type Suggestion } from "../../edit/edits.ts";
import type { Located } from "../../json/located.ts";
import type { CardInProject } from "../../migrate/default-target.ts";
import { findPythonLoader } from "../../migrate/python-loader.ts";
import { fillVersion } from "../../migrate/versions.ts";
import type { Card } from "../../model/card.ts";
import type { Entity } from "../../model/entity.ts";
import { shapeOf, type Shape } from "../../model/shape.ts";
import type { StrayKey } from "../../model/stray-keys.ts";
import { findProjectSdk } from "../../sdk/project-sdk.ts";
import { fieldsOf } from "../../spec/vocabulary.ts";
import { DEFAULT_MODES_ASSUMPTIONS, fillDefaultModes } from "../support/default-modes.ts";
import { exampleSkill } from "../support/examples.ts";
import { nounFor } from "../support/nouns.ts";
import { exampleSentence } from "../support/sample-values.ts";
import { repairStrayKey } from "../support/stray-key-repairs.ts";
import { schemeTypeAssumptions } from "../support/assumptions.ts";

const OLD_DESCRIPTIONS: Record<string, string> = {
  url: "Where v0.3 clients call the agent.",
  protocolVersion: "The A2A version that the agent speaks.",
  transport: "JSONRPC, GRPC or HTTP+JSON.",
  in: "Where a request carries the key.",
  type: "The kind of scheme, as v0.3 clients read it.",
};

function purposeOf({ kind }: Entity, name: string): string {
  const description = fieldsOf(kind)[name]?.description ?? OLD_DESCRIPTIONS[name] ?? "";
  return description.replace(/^[A-Z](?=[a-z ])/, (initial) => initial.toLowerCase()).replace(/\.$/, "");
}

const messages = {
  missing: `The {{object}} has no "{{name}}", which is required, so strict clients refuse the card. Add it: {{purpose}}.{{example}}`,
  unset: `The {{object}}'s "{{name}}" is {{state}}, but it is required. Give it a value: {{purpose}}.{{example}}`,
  misnamedKey: `The {{object}} has "{{key}}" where "{{name}}" is required, and clients do not read it. {{remedy}}`,
  misplacedKey: `Clients do not read "{{key}}" here, and miss the required "{{name}}". {{remedy}}`,
  misnamedAddress: `No client reads "{{key}}", so none can call the agent. Give the address as an interface.{{example}}`,
  noSecurity: `v0.3 clients do not read "securityRequirements", and will call without credentials. Repeat the requirements in "security".`,
  noInterface: `The card lists no interface, so no client can call the agent. Add one.{{example}}`,
};

type MissingField = Shape["missing"][number];
type FieldProblem = Problem<keyof typeof messages>;

/** A card with other v0.3 endpoint fields lacks only its `url`, and the migration does the rest. */
function suggestInterfaceAt({ root }: Card, address: Located): Suggestion[] {
  if (root.member("url")) return [];
  if (root.field("protocolVersion") ?? root.field("preferredTransport")) {
    return [suggest(`Rename it to "url".`, rename(address, "url"))];
  }
  return ["1.0", "0.3"].map((protocolVersion) =>
    suggest(
      `Make it a JSONRPC interface that speaks ${protocolVersion}.`,
      rename(address, "supportedInterfaces"),
      set(address, [{ url: address, protocolBinding: "JSONRPC", protocolVersion }]),
    ),
  );
}

function strayKeyProblem(card: Card, { entity, name }: MissingField, stray: StrayKey): FieldProblem {
  const place = { at: stray.member, mark: "key" } as const;
  const data = { object: nounFor(entity), name, key: stray.member.name };
  if (stray.meant?.name !== name) {
    const example = exampleSentence(card, entity.kind, name);
    const suggestions = suggestInterfaceAt(card, stray.member);
    return { ...place, messageId: "misnamedAddress", data: { ...data, example }, suggestions };
  }
  const { remedy, ...repairs } = repairStrayKey(card, stray, stray.meant);
  const messageId = stray.meant.owner === stray.entity ? "misnamedKey" : "misplacedKey";
  return { ...place, messageId, data: { ...data, remedy }, ...repairs };
}

/** Only the user can say which version an interface speaks, and `migrateTo` does. */
function fillInterfaceVersion(card: Card, { entity, name }: MissingField, migrateTo: string | undefined) {
  const listed = name === "protocolVersion" && card.interfaces.find(({ node }) => node.value === entity.node.value);
  const edits = listed && migrateTo !== undefined ? fillVersion(listed, migrateTo) : [];
  return edits.length > 0 ? edits : undefined;
}

function missingFieldProblem(card: Card, field: MissingField, migrateTo: string | undefined): FieldProblem {
  const { entity, name, member } = field;
  if (name === "security") {
    return { messageId: "noSecurity", at: member ?? entity.member("securityRequirements"), mark: "key" };
  }
  const example = exampleSentence(card, entity.kind, name);
  const place = member ? { at: member } : { at: entity.node, missing: name };
  if (name === "supportedInterfaces") return { ...place, messageId: "noInterface", data: { example }, mark: "key" };
  const data = { object: nounFor(entity), name, purpose: purposeOf(entity, name), example };
  const fix = fillDefaultModes(card, name) ?? fillInterfaceVersion(card, field, migrateTo);
  if (!member) return { ...place, messageId: "missing", data, mark: "key", fix };
  return { messageId: "unset", data: { ...data, state: member.value === null ? "null" : "blank" }, at: member, fix };
}

/**
 * v0.3 requires a top-level `protocolVersion`, and earlier versions have none. So it is asked for only where the user or
 * the project's SDK says 0.3, and not where the Python SDK fills it in.
 */
function needsCardVersion(context: CardInProject): boolean {
  if (findPythonLoader(context)) return false;
  return context.settings.target !== undefined || findProjectSdk(context.file.repository)?.isBefore("0.3") === false;
}

function assumptionsOf(card: Card, problem: Problem): string[] {
  if (problem.messageId === "noInterface") return [".", "/url", "/additionalInterfaces"];
  if (problem.messageId === "noSecurity") return [".", "../security"];
  // An interface need not state its version where the card has one at the top level.
  return problem.missing === "protocolVersion" ? ["/protocolVersion"] : schemeTypeAssumptions(card, problem);
}

export const requiredFields = defineRule({
  name: "required-fields",
  severity: "error",
  summary: "Require every field that the specification requires, and at least one interface.",
  why: `Strict clients, the .NET one among them, refuse a card that lacks a required field. Null and blank text count as missing. Where the field is there under a misspelling or a synonym, or in a neighbouring object, the finding points at that key.

The fix moves a misplaced field as [no-unknown-fields](no-unknown-fields.md) does, and fills a list of default modes where every skill lists the same modes. Given \`migrateTo\`, it fills an interface's version. No value is ever made up: the message shows an example to adapt.`,
  spec: "5.7",
  repair: "fix",
  messages,
  examples: {
    bad: { skills: undefined, capabilities: { skills: [exampleSkill()] } },
    good: { skills: [exampleSkill()], capabilities: {} },
  },
  assumes: assumptionsOf,
  fixAssumes: (_, { data }) => (data?.name === "protocolVersion" ? [] : DEFAULT_MODES_ASSUMPTIONS),
  check(context) {
    const { card, settings, report } = context;
    for (const field of shapeOf(card).missing) {
      const { entity, name, member, stray } = field;
      const lacksCardVersion = entity === card.root && name === "protocolVersion" && !member && !stray;
      if (lacksCardVersion && !needsCardVersion(context)) continue;
      const isMistakenKey = stray && !settings.config.ownFields?.includes(stray.member.name);
      report(
        isMistakenKey ? strayKeyProblem(card, field, stray) : missingFieldProblem(card, field, settings.migrateTo),
      );
    }
  },
});
