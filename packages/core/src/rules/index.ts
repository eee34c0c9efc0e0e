import type { Rule } from "../contract/rule.ts";
import * as advice from "./advice/index.ts";
import * as onRequest from "./on-request/index.ts";
import * as probe from "./probe/index.ts";
import * as publicDocument from "./public-document/index.ts";
import * as signing from "./signing/index.ts";
import * as source from "./source/index.ts";
import * as spec from "./spec/index.ts";

// Bundlers order a module's exports differently, and findings at one position must come in one order everywhere.
const inOrder = (rules: Record<string, Rule>): Rule[] =>
  Object.values(rules).sort((a, b) => (a.name < b.name ? -1 : 1));

/** The rules under the headings of the documentation. Groups run in this order. */
export const RULE_GROUPS: readonly { title: string; rules: Rule[] }[] = [
  { title: "Specification", rules: inOrder(spec) },
  { title: "Cards in code", rules: inOrder(source) },
  { title: "A card is a public document", rules: inOrder(publicDocument) },
  { title: "Signatures", rules: inOrder(signing) },
  { title: "Clients and served cards", rules: inOrder(onRequest) },
  { title: "The running agent", rules: inOrder(probe) },
  { title: "Advice", rules: inOrder(advice) },
];

export const RULES: readonly Rule[] = RULE_GROUPS.flatMap(({ rules }) => rules);
