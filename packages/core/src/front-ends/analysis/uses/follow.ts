// Follows a value forwards through the whole program, one parent node at a time. It ignores the order of statements.
import { enclosing, keyOf } from "../../tree/navigate.ts";
import type { CallNode, ClassNode, FieldNode, MemberNode, Node, RecordNode, ReturnNode } from "../../tree/nodes.ts";
import { followArgument, followKey, followSubject, isChanging } from "./follow-call.ts";
import { stepFor, Trace, type Holder, type Resolvers } from "./trace.ts";
import { ANY, MAYBE, RESULT, type Path, type Uses } from "./uses.ts";

/** `card.url()`, `card.getUrl()` and `card.HasField("url")` leave the card as it is. */
const QUERY = /^(?:get|is|has|to|as|supports)(?![a-z])/i;
/** These may change a value though no argument is in sight: `card.WithDefaults()` and `forEach(skills::add)`. */
const COMMAND = /^(?:[aA](?:dd|ppend|pply)|[wW]ith|[sS]et|[uU]se|[fF]ill|[eE]nsure|[cC]onfigure)(?![a-z])/;

/** The uses of what an expression makes, or of what a parameter gathers. */
export function traceValue(origin: Node, resolvers: Resolvers): Uses {
  const trace = new Trace(origin, resolvers);
  const callee = origin.kind === "call" || origin.kind === "record" ? resolvers.calleeOf(origin) : undefined;
  if (callee?.kind === "data" && callee.instanceOf) trace.assignToSelf(callee.instanceOf, []);
  if (origin.kind === "parameter") trace.assign(origin.variable, []);
  else trace.hold(origin, []);
  return run(trace);
}

/** Every expression that holds what another makes. */
export function traceHolders(origin: Node, resolvers: Resolvers): { holders: readonly Holder[]; isPartial: boolean } {
  const trace = new Trace(origin, resolvers);
  trace.hold(origin, []);
  return { isPartial: run(trace).isPartial, holders: trace.holders };
}

/** The uses of any instance of a class. */
export function traceInstances(owner: ClassNode, resolvers: Resolvers): Uses {
  const trace = new Trace(owner, resolvers);
  trace.assignToSelf(owner, []);
  trace.hold(owner, [RESULT]);
  return run(trace);
}

const run = (trace: Trace): Uses =>
  trace.run((node, path) => {
    follow(trace, node, path);
  });

function follow(trace: Trace, node: Node, path: Path): void {
  const { parent } = node;
  if (!parent) return;
  if ("type" in parent && parent.type === node && parent.kind !== "record") {
    followType(trace, parent, path);
    return;
  }
  switch (parent.kind) {
    case "cast":
      trace.declare(parent.type, path);
      trace.hold(parent, path);
      break;
    case "choice":
      if (node !== parent.condition) trace.hold(parent, path);
      break;
    case "template":
      if (!parent.isSum) trace.handOver("logs", parent, path);
      else if (path.length > 0 || trace.origin.kind !== "literal") trace.copy(parent, path);
      else trace.read(parent, path);
      break;
    case "list":
      trace.hold(parent, [ANY, ...path]);
      break;
    case "entry":
    case "spread":
      followItem(trace, node, parent, path);
      break;
    case "member":
      if (node === parent.object) followMember(trace, parent, path);
      else trace.read(parent, path);
      break;
    case "call":
    case "record":
      if (node === (parent.kind === "call" ? parent.callee : parent.type)) followCallee(trace, parent, path);
      else followArgument(trace, parent, node, path);
      break;
    case "opaque":
      if (parent.use === "reads") trace.read(parent, path);
      else if (!parent.use) trace.handOver("unresolved", parent, path);
      break;
    case "bind":
    case "parameter":
      for (const { type } of parent.variable.definitions) trace.declare(type, path);
      trace.assign(parent.variable, path);
      break;
    case "write":
      if (node === parent.value) trace.storeAt(parent.target, path);
      break;
    case "return":
      followReturn(trace, parent, path);
      break;
    case "field":
      followField(trace, parent, path);
      break;
    case "class":
      if (parent.bases.includes(node)) followBase(trace, parent, path);
      break;
    default:
  }
}

/** A variable of a class's type may be any of its instances, such as one that a framework injects. */
function followType(trace: Trace, typed: Node, path: Path): void {
  // An annotation may name what gives the value, as in `Annotated[AgentCard, Depends(get_card)]`.
  const rest = path[0] === RESULT ? path.slice(1) : path.slice(path.indexOf(MAYBE));
  if (path[0] !== RESULT && rest[0] !== MAYBE) return;
  if (typed.kind === "bind" || typed.kind === "parameter") trace.assign(typed.variable, rest);
  else if (typed.kind === "field") followField(trace, typed, rest);
}

function followItem(trace: Trace, node: Node, item: Node, path: Path): void {
  const owner = item.parent;
  if (item.kind === "entry" && node === item.key) trace.read(item, path);
  else if (owner?.kind === "list") trace.copy(owner, path);
  else if (owner?.kind === "call" || owner?.kind === "record") followArgument(trace, owner, item, path);
}

function followMember(trace: Trace, member: MemberNode, path: Path): void {
  const { parent, object } = member;
  const key = keyOf(member);
  if (path[0] === MAYBE) {
    const isCalled = parent?.kind === "call" && parent.callee === member;
    const callee = isCalled ? trace.resolvers.calleeOf(parent) : undefined;
    if (!callee || (callee.kind === "library" && callee.row.effect === "gets"))
      followMember(trace, member, path.slice(1));
    return;
  }
  if (parent?.kind === "write" && parent.target === member) {
    const { value } = parent;
    const change = { key, keyNode: member.key, value, target: object, node: parent };
    if (path.length === 0) trace.change({ ...change, how: value ? "set" : "remove" });
    return;
  }
  const call = parent?.kind === "call" && parent.callee === member ? parent : undefined;
  const callee = call && trace.resolvers.calleeOf(call);
  const isHeldUnderKey = key !== undefined && path[0] === stepFor(key);
  if (call && callee?.kind === "library" && !isHeldUnderKey) {
    if (callee.subject === object) followSubject(trace, call, callee, path);
    return;
  }
  const declarer = callee?.kind === "function" ? enclosing(callee.node, "class") : undefined;
  if (declarer?.isExtension) trace.assign(declarer.self, path);
  const isOtherMethod = callee?.kind === "function" && !isHeldUnderKey;
  if (!isOtherMethod) followKey(trace, member, call && QUERY.test(key ?? "") ? key?.replace(/^get_?/i, "") : key, path);
  if (path.length > 0) return;
  const isUnseen = call && callee?.kind === "unseen" && call.items.length > 0 && !QUERY.test(key ?? "");
  if (isUnseen || (callee?.kind !== "function" && COMMAND.test(key ?? "")))
    trace.handOver("installed", call ?? member, path);
  else if (!call && isChangedBelow(trace, member)) trace.change({ how: "fill", key, target: object, node: member });
}

/** Whether it starts a chain such as `.skills.append(x)` or `.provider.url = x`. */
function isChangedBelow(trace: Trace, start: MemberNode): boolean {
  let end = start;
  while (end.parent?.kind === "member" && end.parent.object === end) end = end.parent;
  const { parent } = end;
  if (end === start || (parent?.kind !== "write" && parent?.kind !== "call")) return false;
  if (parent.kind === "write") return parent.target === end;
  const callee = parent.callee === end ? trace.resolvers.calleeOf(parent) : undefined;
  return callee?.kind === "unseen" || (callee?.kind === "library" && isChanging(callee));
}

function followCallee(trace: Trace, call: CallNode | RecordNode, path: Path): void {
  const { kind } = trace.origin;
  if (path[0] === RESULT) trace.hold(call, path.slice(1));
  else if (path.length === 0 && (kind === "function" || kind === "class")) trace.uses.calls.push(call);
  // An accessor, as in `card.skills()`.
  else if (trace.resolvers.calleeOf(call).kind === "unseen") trace.hold(call, path);
}

function followReturn(trace: Trace, node: ReturnNode, path: Path): void {
  const owner = enclosing(node, "function");
  if (!owner) return;
  trace.declare(owner.type, path);
  trace.hold(owner, [RESULT, ...path]);
  if (owner.isWrapped) trace.handOver("sends", node, path);
}

function followField(trace: Trace, field: FieldNode, path: Path): void {
  if (field.parent?.kind !== "class" || field.role === "constructor") return;
  trace.declare(field.type, path);
  trace.storeInClass(field.parent, [stepFor(field.name), ...path.slice(field.role === "getter" ? 1 : 0)]);
}

function followBase(trace: Trace, subclass: ClassNode, path: Path): void {
  if (path.length === 0) trace.uses.subclasses.push(subclass);
  if (path[0] === RESULT) trace.assign(subclass.self, path.slice(1));
  trace.hold(subclass, path);
}
