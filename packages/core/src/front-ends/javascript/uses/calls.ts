// Where a value goes when it is an argument, or when one of its methods is called.
import type * as t from "@babel/types";
import { constructorOf } from "../names/definitions.ts";
import type { Site } from "../names/module.ts";
import { globalName, isSdk, isSdkHandler, readingBy, returnsArgument, type External } from "../names/packages.ts";
import { isAccess, isClass, isFunction, nameOf, unwrap, type Call } from "../syntax/nodes.ts";
import { holdByKey } from "./targets.ts";
import { ANY, RESULT, type Path, type Trace } from "./uses.ts";

const APPENDING = /^(?:push|unshift)$/;
const REARRANGING = /^(?:pop|shift|splice|sort|reverse|fill|copyWithin)$/;
const STORING = /^(?:push|unshift|add|set|concat)$/;
const GIVING_AN_ENTRY = /^(?:at|find|findLast|get|pop|shift|reduce)$/;
const GIVING_ENTRIES = /^(?:concat|filter|flat|reverse|slice|sort|splice|toReversed|toSorted|values)$/;
const CALLING_BACK = /^(?:every|filter|find|findIndex|findLast|flatMap|forEach|map|reduce|some|sort|toSorted)$/;

export function followMethodCall(trace: Trace, call: Site<Call>, name: string, path: Path): void {
  const [step, ...rest] = path;
  const [first] = call.node.arguments;
  const callback = first && { module: call.module, node: first };
  if (name === "then" && callback) followIntoFunction(trace, callback, 0, path);
  else if (step === undefined && APPENDING.test(name)) trace.uses.grows = true;
  else if (step === undefined && REARRANGING.test(name)) trace.uses.escapes = true;
  // An object's method can reach its other members through `this`.
  else if (typeof step === "string") holdByKey(trace, call.module, step, rest);
  else if (step === ANY) {
    if (callback && CALLING_BACK.test(name)) followIntoFunction(trace, callback, name === "reduce" ? 1 : 0, rest);
    if (GIVING_AN_ENTRY.test(name)) trace.hold({ ...call, path: rest });
    if (GIVING_ENTRIES.test(name)) trace.hold({ ...call, path });
    if (name === "entries") trace.hold({ ...call, path: [ANY, ...path] });
  }
}

export function followArgument(trace: Trace, call: Site<Call>, argument: t.Node, path: Path): void {
  const { module, node } = call;
  const callee = unwrap(node.callee);
  const position = node.arguments.findIndex((each) => each === argument);
  if (position < 0) return;
  const definition = trace.definitions.of({ module, node: callee });
  if (definition?.kind === "external" && passToBuiltin(trace, call, definition, position, path)) return;

  const method = isAccess(callee) && definition?.kind !== "code" ? (nameOf(callee) ?? "") : "";
  if (isAccess(callee) && STORING.test(method)) {
    const isJoined = method === "concat";
    if (!isJoined) trace.assign({ module, node: callee.object, path: [ANY, ...path] });
    else if (path.length > 0 || trace.literal.node.type !== "ArrayExpression")
      trace.hold({ ...call, path: path[0] === ANY ? path : [ANY, ...path] });
  } else if (path[0] === RESULT && /^(?:map|flatMap|then)$/.test(method)) {
    trace.hold({ ...call, path: method === "then" ? path.slice(1) : [ANY, ...path.slice(1)] });
  } else if (method !== "includes" && method !== "indexOf") {
    const followsSpread = node.arguments.slice(0, position + 1).some(({ type }) => type === "SpreadElement");
    followIntoFunction(trace, { module, node: callee }, followsSpread ? undefined : position, path);
  }
}

/** Whether the callee is a builtin whose result, or whose first argument, then holds the value. */
function passToBuiltin(trace: Trace, call: Site<Call>, callee: External, position: number, path: Path): boolean {
  const name = globalName(callee);
  const [first] = call.node.arguments;
  if (returnsArgument(callee)) trace.hold({ ...call, path });
  else if (name === "structuredClone") trace.uses.copies.push(call.node);
  else if (name === "Object.assign" && first) {
    if (path.length === 0 && position === 0) trace.uses.escapes = true;
    else if (path.length === 0) trace.uses.copies.push(call.node);
    else if (position > 0 && first.type !== "ObjectExpression")
      trace.assign({ module: call.module, node: first, path });
    if (path.length > 0) trace.hold({ ...call, path });
  } else if (name === "Object.values" || name === "Array.from" || name === "Object.entries") {
    const entry: Path = name === "Object.entries" ? [ANY, ANY] : [ANY];
    if (path.length > 0) trace.hold({ ...call, path: [...entry, ...path.slice(1)] });
  } else if (name === "Object.fromEntries") {
    if (path.length > 1) trace.hold({ ...call, path: [ANY, ...path.slice(2)] });
  } else return false;
  return true;
}

/** Follows the value into a function. Without a position, it may be any of the arguments. */
function followIntoFunction(trace: Trace, callee: Site, position: number | undefined, path: Path): void {
  const definition = trace.definitions.of(callee);
  const name = nameOf(callee.node);
  const target = definition?.kind === "code" && !isSdkHandler(name) ? definition : undefined;
  const body = isClass(target?.node) ? constructorOf(target.node) : target?.node;
  if (target && isFunction(body) && position !== undefined) {
    const parameters = body.params.filter((parameter) => nameOf(parameter) !== "this");
    const node = parameters.find(({ type }, index) => index === position || type === "RestElement");
    if (node?.type === "RestElement") trace.assign({ ...target, node: node.argument, path: [ANY, ...path] });
    else if (node) trace.assign({ ...target, node, path });
    trace.uses.isArgument = true;
    return;
  }

  const external = definition?.kind === "external" ? definition : undefined;
  const isToSdk = external !== undefined && isSdk(external.source);
  const reading = isToSdk || isSdkHandler(name) ? "serves" : readingBy(external, name);
  if (isToSdk) trace.uses.sdkCallees.push(external);
  if (reading === "serves") trace.uses.isServed = true;
  if (reading === "logs") trace.uses.isLogged = true;
  // What a handler returns is served as it is.
  if (!reading && !path.includes(RESULT)) trace.uses.escapes = true;
}
