// The code around a card that raises with the project's SDK: a name that it lacks, or a use that a message refuses.
import type { Observation } from "../../../contract/front-end.ts";
import { spliceCode } from "../../../edit/edits.ts";
import { fold } from "../../../text/words.ts";
import { groupBy } from "../../../util/group-by.ts";
import type { Program } from "../../analysis/program.ts";
import type { EvaluatedRecord } from "../../analysis/values/evaluated.ts";
import type { ReadingContext } from "../../code/language.ts";
import type { Module } from "../../tree/module.ts";
import { codeAt, enclosing, importBehind, isInside, keyOf, lastNameOf } from "../../tree/navigate.ts";
import type { Node } from "../../tree/nodes.ts";
import {
  CLASS_NAMES,
  ENUM_MEMBERS,
  enumMembersAt,
  kindOfInstance,
  LACKING_NAMES,
  REMOVED_MESSAGE_CLASS,
  type Generation,
} from "./classes.ts";
import { partsOf } from "../../analysis/values/parts.ts";
import { RefusedUses } from "./refused-uses.ts";

/** The names by which code tells the generations apart, or recovers from the wrong one. */
const GUARDS = ["hasattr", "isinstance", "AttributeError", "ImportError", "ModuleNotFoundError"];

/** Whether its function has a guard. Outside a function, whether it stands in a branch of a file that has one. */
function isGuarded(node: Node, { graph }: Program): boolean {
  if (lastNameOf(enclosing(node, "block")?.condition) === "TYPE_CHECKING") return true;
  const guards = GUARDS.flatMap((name) => graph.moduleOf(node).mentionsOf(name));
  const scope = enclosing(node, "function");
  if (scope) return guards.some((guard) => isInside(guard, scope));
  return enclosing(node, "block", "choice") !== undefined && guards.some((guard) => !enclosing(guard, "function"));
}

function lackingNamesIn(module: Module, generation: Generation, { program }: ReadingContext): Observation[] {
  const isLacking = (path: string) =>
    LACKING_NAMES[generation].includes(path) || (generation === "1.x" && REMOVED_MESSAGE_CLASS.test(path));
  const members = module.nodesOf("member").filter((node) => importBehind(node)?.specifier.startsWith("a2a"));
  const known = LACKING_NAMES[generation].flatMap((path) => module.mentionsOf(path.slice(path.lastIndexOf(".") + 1)));
  const uses = groupBy([...known, ...members], (node) => program.names.pathOf(node) ?? "");
  return [...uses].flatMap(([name, nodes]): Observation[] => {
    const place = isLacking(name) ? nodes.find((node) => !isGuarded(node, program)) : undefined;
    return place ? [{ kind: "lackingName", place, data: { name, generation } }] : [];
  });
}

/** `In.HEADER`, where the member is `In.header`. */
function misspelledMembersIn(module: Module, generation: Generation, context: ReadingContext): Observation[] {
  const mentions = ENUM_MEMBERS.flatMap((name) => [name, name.toUpperCase()]).flatMap((name) =>
    module.mentionsOf(name),
  );
  return mentions.flatMap((node): Observation[] => {
    if (node.kind !== "member" || !node.key) return [];
    const [key = "", owner = ""] = [keyOf(node), context.program.names.pathOf(node.object)];
    const name = enumMembersAt(owner).find((member) => fold(member) === fold(key));
    if (name === undefined || name === key || LACKING_NAMES[generation].includes(owner)) return [];
    const isEditable = module === context.module && codeAt(node.key) === key;
    const fix = isEditable ? [spliceCode({ range: node.key.range, text: name })] : undefined;
    return [{ kind: "enumMember", place: node, data: { key, name }, fix }];
  });
}

/** Only what surely raises: an attribute, written with a dot, of what is surely this message. */
function refusedUsesOf(instance: EvaluatedRecord, program: Program): Observation[] {
  const kind = kindOfInstance(instance);
  const refused = new RefusedUses(program.flow, () => false);
  if (kind) refused.search(instance.uses, { object: kind });
  return refused.found.flatMap(({ node, attribute }): Observation[] => {
    if (!attribute) return [];
    const { fault, member } = attribute;
    const key = keyOf(member) ?? "";
    const isCertain =
      member.key && codeAt(member.key) === key && program.evaluate(member.object).node === instance.node;
    if (!isCertain || isGuarded(node, program)) return [];
    return [{ kind: fault, place: member, data: { key, class: CLASS_NAMES[attribute.kind] } }];
  });
}

/** Each generation has its own package for publishing a card. */
const LACKING_SERVERS: Record<Generation, string> = { "1.x": "a2a.server.apps.", "0.x": "a2a.server.routes." };

function lackingServersOf({ uses }: EvaluatedRecord, generation: Generation, program: Program): Observation[] {
  return uses.handedTo("serves").flatMap(({ node }): Observation[] => {
    const place = node.kind === "call" ? node.callee : node;
    const name = program.names.pathOf(place);
    const isLacking = name?.startsWith(LACKING_SERVERS[generation]) && !isGuarded(node, program);
    return name && isLacking ? [{ kind: "lackingName", place, data: { name, generation } }] : [];
  });
}

/** It looks for names in the files that the card is written in, and for uses in any file. */
export function findRaisingCode(card: EvaluatedRecord, generation: Generation, context: ReadingContext): Observation[] {
  const { program, module } = context;
  const parts = partsOf(card);
  const modules = [...new Set([module, ...parts.map(({ node }) => program.graph.moduleOf(node))])];
  const messages = generation === "1.x" ? parts.filter((part) => part.kind === "record") : [];
  return [
    ...modules.flatMap((each) => lackingNamesIn(each, generation, context)),
    ...modules.flatMap((each) => misspelledMembersIn(each, generation, context)),
    ...lackingServersOf(card, generation, program),
    ...messages.flatMap((instance) => refusedUsesOf(instance, program)),
  ];
}
