// The cards that a framework builds from the arguments of a call. They hold only what the author controls.
import type { PlaceInRepository } from "../../../contract/repository.ts";
import { fold } from "../../../text/words.ts";
import type { Module } from "../../tree/module.ts";
import { holderNameOf } from "../../tree/navigate.ts";
import type { CallNode, Node } from "../../tree/nodes.ts";
import type { CardRecipe } from "../library.ts";
import type { Program } from "../program.ts";
import { Uses } from "../uses/uses.ts";
import { RecordDraft } from "../values/containers.ts";
import { agreed, asChanged, unknownAt, type Entry, type Evaluated } from "../values/evaluated.ts";
import { isString, joinStrings, transformString } from "../values/strings.ts";
import type { FoundCard } from "./find-cards.ts";
import { cardRoutesIn } from "./routes.ts";

/** Gives nothing for an argument that is surely left out, null or empty. */
type Arguments = (name: string) => Entry | undefined;

/** A value that the author did not write has the callee for its key. */
const entryAt = ({ callee }: CallNode, key: string, value: Evaluated): Entry => ({ key, keyNode: callee, value });

const textAt = (node: Node, value: string): Evaluated => ({ kind: "scalar", node, value });

/** An argument is unknown where a spread may hold it, or later code assigns the attribute of its name. */
function argumentsOf(call: CallNode, { evaluate, flow }: Program): Arguments {
  const draft = new RecordDraft(evaluate);
  for (const item of call.items) draft.add(item);
  const assigned = flow.usesOf(call).changes.filter(({ how }) => how === "set");
  return (name) => {
    const entry = draft.get(name);
    const assignment = assigned.find(({ key }) => key === name);
    if (assignment) return entryAt(call, name, unknownAt(assignment.value ?? assignment.node));
    if (!entry) return draft.isOpen ? entryAt(call, name, unknownAt(call)) : undefined;
    // A call cannot have a keyword twice, so no spread replaces a written one.
    const value = entry.node?.kind === "entry" && entry.node.parent === call ? evaluate(entry.node.value) : entry.value;
    return value.kind === "scalar" && !value.value ? undefined : { key: name, keyNode: entry.keyNode, value };
  };
}

/** The expressions that take a member of what a call makes. Of a method, its calls. */
function membersOf(call: CallNode, name: string | undefined, { flow }: Program): Node[] {
  const reads = name === undefined ? [] : flow.usesOf(call).reads.filter(({ key }) => key === name);
  return reads.map(({ node }) => (node.parent?.kind === "call" && node.parent.callee === node ? node.parent : node));
}

/** The call's own arguments, those of the method that replaces them, and `agent.NAME` for those of the agent. */
function allArgumentsOf(call: CallNode, recipe: CardRecipe, program: Program): Arguments {
  const own = argumentsOf(call, program);
  const later = membersOf(call, recipe.replacedBy?.method, program).flatMap((node) =>
    node.kind === "call" ? argumentsOf(node, program) : [],
  );
  const written = call.items.find(({ kind }) => kind !== "entry" && kind !== "spread");
  const agent = (written ? program.evaluate(written) : own("agent")?.value)?.node ?? call;
  const isAgent = agent.kind === "call" && recipe.agent?.test(program.names.pathOf(agent.callee) ?? "");
  const ofAgent = isAgent ? argumentsOf(agent, program) : undefined;

  return (name) => {
    if (name.startsWith("agent."))
      return ofAgent ? ofAgent(name.slice("agent.".length)) : entryAt(call, name, unknownAt(written ?? agent));
    const options = later.map((other) => other(name) ?? own(name));
    const given = options.find((entry) => entry !== undefined);
    const values = options.map((entry) => entry?.value ?? unknownAt(call));
    return given ? { ...given, value: agreed(values, call) } : own(name);
  };
}

function urlOf(call: CallNode, { url, defaults }: CardRecipe, argument: Arguments): Entry {
  const normalised = (value: Evaluated) =>
    url.normalise && isString(value) ? transformString(value, url.normalise, value.node) : value;
  const whole = url.argument === undefined ? undefined : argument(url.argument);
  if (whole) return { ...whole, key: "url", value: normalised(whole.value) };

  const pieces = url.template
    .split(/\{(\w+)\}/)
    .map((text, index) =>
      index % 2 === 0
        ? textAt(call.callee, text)
        : (argument(text)?.value ?? textAt(call.callee, defaults[text] ?? "")),
    );
  const value = normalised(joinStrings(pieces, call));
  // A finding marks a known URL whole, and the host is mostly at fault. An unknown one is compared by its code.
  const { node } = pieces.find(({ kind }) => kind !== "scalar") ?? argument("host")?.value ?? { node: call.callee };
  return entryAt(call, "url", { ...value, node });
}

/** What the program does with the card, where the framework hands it out. */
function usesOfCard(call: CallNode, recipe: CardRecipe, program: Program): Uses {
  const all = new Uses();
  for (const { changes, copies, handovers, reads } of membersOf(call, recipe.card, program).map(program.flow.usesOf)) {
    all.changes.push(...changes);
    all.copies.push(...copies);
    all.handovers.push(...handovers);
    all.reads.push(...reads);
  }
  return all;
}

function mayBeChanged({ key }: Entry, { changes }: Uses): boolean {
  const names = key === "url" ? ["url", "supportedinterfaces"] : [fold(key)];
  return changes.some((change) => change.key === undefined || names.includes(fold(change.key)));
}

/** Whether the program only takes parts of a value, as it takes a builder's skills for a card that it writes out. */
function isOnlyTakenApart({ reads, copies, changes, handovers }: Uses, isPart: (key: string) => boolean): boolean {
  const keys = reads.flatMap(({ key }) => key ?? []);
  const isUsedWhole = copies.length + changes.length > 0 || handovers.some(({ to }) => to !== "logs");
  return keys.length > 0 && keys.every(isPart) && !isUsedWhole;
}

function isUnpublished(call: CallNode, { publishedBy }: CardRecipe, ofCard: Uses, { flow }: Program): boolean {
  if (!publishedBy) return isOnlyTakenApart(ofCard, () => true);
  return isOnlyTakenApart(flow.usesOf(call), (key) => !publishedBy.test(key));
}

const hasOwnRoute = (call: CallNode, program: Program): boolean =>
  cardRoutesIn(program.graph.moduleOf(call), program).some(({ path }) => path?.text.endsWith("/agent-card.json"));

function builtCardOf(call: CallNode, recipe: CardRecipe, program: Program): FoundCard | undefined {
  const argument = allArgumentsOf(call, recipe, program);
  const uses = usesOfCard(call, recipe, program);
  const ownCard = recipe.ownCard === undefined ? undefined : argument(recipe.ownCard);
  if ((ownCard && ownCard.keyNode !== call.callee) || isUnpublished(call, recipe, uses, program)) return undefined;

  const fields = Object.entries(recipe.fields).flatMap(([key, name]) => {
    const given = argument(name);
    const fallback = recipe.defaults[key];
    if (given) return { ...given, key };
    return fallback === undefined ? [] : entryAt(call, key, textAt(call.callee, fallback));
  });
  const isOfSubclass = call.callee.kind === "cast" || program.names.classNamedBy(call.callee) !== undefined;
  const isServedByRoute = uses.handedTo("sends").length > 0;
  // A spread may hold the author's own card, and a subclass or a route may override any field.
  const mayBeReplaced = ownCard !== undefined || isOfSubclass || (!isServedByRoute && hasOwnRoute(call, program));
  const entries = [...fields, urlOf(call, recipe, argument)].map((entry) =>
    mayBeReplaced || mayBeChanged(entry, uses) ? { ...entry, value: asChanged(entry.value) } : entry,
  );
  return {
    record: { kind: "record", node: call, entries, positional: [], isOpen: true, uses },
    type: undefined,
    isOfSdk: false,
    isServed: true,
    fields: entries.map(({ key }) => key),
    site: call,
    name: holderNameOf(call),
    recipe,
  };
}

/** A subclass without a constructor takes the arguments of the framework's class. */
function recipeOf(call: CallNode, { flow, graph }: Program): CardRecipe | undefined {
  const callee = flow.calleeOf(call);
  if (callee.kind === "library") return callee.row.builds;
  const base = callee.kind === "data" ? callee.path : undefined;
  return base === undefined ? undefined : graph.dialect.library.find((row) => row.function?.test(base))?.builds;
}

export function builtCardsIn(module: Module, program: Program, repository: PlaceInRepository | undefined): FoundCard[] {
  // Telling what a call runs may take the parse of another file.
  const isNamed = program.graph.dialect.library.some(
    ({ builds }) => builds && module.mentionsOf(builds.name).length > 0,
  );
  return (isNamed ? module.nodesOf("call") : []).flatMap((call) => {
    const recipe = recipeOf(call, program);
    if (!recipe) return [];
    const isIgnored = repository && recipe.replacedBy?.isIgnoredIn(repository);
    return builtCardOf(call, isIgnored ? { ...recipe, replacedBy: undefined } : recipe, program) ?? [];
  });
}
