// Where a value goes when it is an argument of a call, or the object of a method.
import { keyOf, positionalOf, withoutCasts } from "../../tree/navigate.ts";
import type { CallNode, FunctionNode, Node, RecordNode } from "../../tree/nodes.ts";
import type { Effect } from "../library.ts";
import { parameterFor, type LibraryCall } from "../modules/calls.ts";
import { valueNodeOf } from "../values/evaluated.ts";
import { stepFor, type Trace } from "./trace.ts";
import { ANY, MAYBE, RESULT, TEXT, type Mutation, type Handover, type Path } from "./uses.ts";

const CHANGES: Partial<Record<Effect, Mutation["how"]>> = {
  appends: "append",
  extends: "extend",
  merges: "merge",
  puts: "set",
  removes: "remove",
  rearranges: "rearrange",
};

export const isChanging = ({ row: { effect } }: LibraryCall): boolean =>
  typeof effect === "string" && effect in CHANGES;

const isHandover = (effect: unknown) =>
  effect === "logs" || effect === "sends" || effect === "serves" || effect === "consumes";

/** The SDKs' servers and clients keep their card, as in `server.agent_card`. */
function handOver(trace: Trace, to: Handover["to"], call: CallNode, path: Path): void {
  trace.handOver(to, call, path);
  if (to === "sends" && !path.includes(MAYBE)) trace.hold(call, [MAYBE, TEXT, ...path]);
  if (to === "serves" || to === "consumes") trace.hold(call, [MAYBE, stepFor("agentCard"), ...path]);
}

const writtenText = (node: Node | undefined): string | undefined =>
  node?.kind === "literal" ? String(node.value) : undefined;

/** Takes one step along a path, as `x[key]` does. */
export function followKey(trace: Trace, result: Node, key: string | undefined, path: Path): void {
  const [step, ...rest] = path;
  if (step === undefined) trace.read(result, path, key);
  else if (step !== RESULT && [step, ANY].includes(stepFor(key))) trace.hold(result, rest);
  else if (step === ANY) trace.hold(result, rest);
}

/** `item` is the argument with its keyword or its spread. */
export function followArgument(trace: Trace, call: CallNode | RecordNode, item: Node, path: Path): void {
  const callee = trace.resolvers.calleeOf(call);
  const others = () => call.items.filter((other) => other !== item).map(valueNodeOf);
  // A server hands its card to each callback that may change it.
  if (callee.kind === "library" && callee.row.effect === "serves" && !callee.row.builds && path[0] !== RESULT) {
    callBack(trace, others(), path);
  }
  // Unseen code may pass it on, alone or from a list of arguments: `partial(f, card)`, `Thread(target=f, args=[card])`.
  if (callee.kind === "unseen" && path[0] !== RESULT && path[0] !== MAYBE) {
    callBack(trace, others(), [MAYBE, ...path.slice(path[0] === ANY ? 1 : 0)]);
  }
  if (callee.kind === "data") {
    const name = item.kind === "entry" ? keyOf(item) : callee.instanceOf?.fields[call.items.indexOf(item)]?.name;
    const inside = item.kind === "spread" ? path : [stepFor(name), ...path];
    trace.copy(call, inside);
    if (callee.instanceOf) trace.assignToSelf(callee.instanceOf, inside);
  } else if (call.kind === "record") return;
  else if (callee.kind === "function") followIntoFunction(trace, callee.node, call, item, path);
  else if (callee.kind === "library" && item === callee.subject) followSubject(trace, call, callee, path);
  else if (callee.kind === "library") followOperand(trace, call, callee, item, path);
  else if (path[0] === RESULT) {
    // A framework sends what a handler returns, or injects it.
    trace.handOver("sends", call, path);
    trace.hold(call, [MAYBE, ...path.slice(1)]);
  } else trace.handOver(callee.path === undefined ? "unresolved" : "installed", call, path);
}

function followIntoFunction(trace: Trace, callee: FunctionNode, call: CallNode, item: Node, path: Path): void {
  const parameter = parameterFor(callee, call, item);
  if (parameter) {
    const key = parameter.takes === "entries" && item.kind === "entry" ? keyOf(item) : undefined;
    const isGathered = parameter.takes === "entries" || parameter.takes === "items";
    trace.declare(parameter.type, path);
    trace.assign(parameter.variable, isGathered ? [stepFor(key), ...path] : path);
    return;
  }
  if (item.kind !== "spread") {
    trace.handOver("unresolved", call, path);
    return;
  }
  const [step, ...rest] = path;
  if (step === undefined) trace.read(call, path);
  trace.copy(call, step === undefined ? path : ["spread", ...path]);
  for (const { variable, takes } of callee.parameters) {
    if (takes === item.of) trace.assign(variable, path);
    else if (step === ANY || step === stepFor(variable.name)) trace.assign(variable, rest);
  }
}

/** Hands a value to the first parameters of each callback. */
function callBack(trace: Trace, operands: Node[], path: Path): void {
  for (const operand of operands) {
    const definition = trace.resolvers.names.definitionOf(operand);
    const callback = definition?.kind === "code" && definition.node.kind === "function" ? definition.node : undefined;
    for (const { variable } of callback?.parameters.slice(0, 2) ?? []) trace.assign(variable, path);
  }
}

export function followSubject(trace: Trace, call: CallNode, callee: LibraryCall, path: Path): void {
  const { row, subject = call, operands } = callee;
  const { effect } = row;
  const [step, ...rest] = path;
  const how = typeof effect === "string" ? CHANGES[effect] : undefined;
  if (how && step === undefined) recordChange(trace, { how, target: subject, node: call }, operands);

  if (effect === "returns" || effect === "merges") {
    trace.hold(call, path);
    if (effect === "returns") callBack(trace, operands, path);
  } else if (effect === "copies" || effect === "parses") trace.copy(call, path);
  else if (effect === "decodes" && rest[0] === TEXT) trace.copy(call, rest.slice(1));
  else if (effect === "gets" || effect === "removes") followKey(trace, call, writtenText(operands[0]), path);
  else if ((effect === "picks" || effect === "iterates") && step !== undefined) {
    callBack(trace, operands, rest);
    // The entries may come in pairs, as from `enumerate`.
    for (const way of effect === "picks" ? [[]] : [[ANY], [ANY, ANY]]) trace.hold(call, [...way, ...rest]);
  } else if (isHandover(effect)) {
    const isArgument = subject.parent === call;
    if (isArgument || positionalOf(call).length === 0) handOver(trace, effect, call, path);
    // What a 0.x model offers, a 1.x message may lack.
    if (!isArgument && step === undefined) trace.read(call, path, keyOfMethod(call));
  } else if (effect !== "tests" && !how) trace.read(call, path);
}

function keyOfMethod({ callee }: CallNode): string | undefined {
  const member = withoutCasts(callee);
  return member.kind === "member" ? keyOf(member) : undefined;
}

function recordChange(trace: Trace, change: Pick<Mutation, "how" | "target" | "node">, operands: Node[]): void {
  const [first, second] = operands;
  if (change.how === "set" || change.how === "remove") {
    trace.change({ ...change, key: writtenText(first), keyNode: first, value: second });
  } else if (change.how === "rearrange") trace.change(change);
  else for (const value of operands) trace.change({ ...change, value });
}

function followOperand(trace: Trace, call: CallNode, callee: LibraryCall, item: Node, path: Path): void {
  const { row, subject, operands } = callee;
  const { effect } = row;
  const keyword = item.kind === "entry" ? keyOf(item) : undefined;
  const isWhole = keyword === undefined || row.keyword?.test(keyword) === true;
  const inside = isWhole ? path : [stepFor(keyword), ...path];

  if (isHandover(effect)) handOver(trace, effect, call, inside.slice(effect === "serves" || isWhole ? 0 : 1));
  else if (effect === "copies" || effect === "parses") trace.copy(call, inside);
  else if (effect === "configures" || (effect === "gets" && item !== operands[0])) trace.hold(call, path);
  else if (path[0] === RESULT) trace.hold(call, effect === "returns" ? path.slice(1) : [ANY, ...path.slice(1)]);
  else if (effect === "iterates" && path.length > 0) trace.hold(call, [ANY, ANY, ...path.slice(1)]);
  else if (subject && isChanging(callee) && effect !== "removes" && !(effect === "puts" && item === operands[0])) {
    // `registry.add(card)` only looks like a list's method.
    if (trace.resolvers.names.pathOf(subject)?.includes(".")) trace.handOver("installed", call, path);
    const isEntry = (effect === "appends" && item.kind !== "spread") || effect === "puts";
    const stored = isEntry ? [stepFor(effect === "puts" ? writtenText(operands[0]) : undefined), ...path] : inside;
    trace.copy(call, stored);
    trace.storeIn(subject, stored);
  } else if (effect !== "tests") trace.read(call, path);
}
