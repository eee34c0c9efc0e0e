// Where a value goes from an expression that holds it.
import type * as t from "@babel/types";
import type { Site } from "../names/module.ts";
import { isAccess, isCall, isField, isFunction, isMethod, isWrapper, nameOf, type Access } from "../syntax/nodes.ts";
import { followArgument, followMethodCall } from "./calls.ts";
import { holdInClass } from "./targets.ts";
import { ANY, leadsTo, RESULT, type Holder, type Path, type Trace } from "./uses.ts";

export function followExpression(trace: Trace, holder: Holder): void {
  const { module, node, path } = holder;
  const parent = module.parentOf(node);
  const hold = (outer: t.Node | undefined, within = path) => {
    if (outer) trace.hold({ module, node: outer, path: within });
  };

  if (node.type === "FunctionDeclaration" && node.id) trace.assign({ module, node: node.id, path });
  else if (node.type === "ObjectMethod")
    hold(parent, [nameOf(node) ?? ANY, ...(node.kind === "get" ? path.slice(1) : path)]);
  else if (isMethod(node) || isField(node)) holdInClass(trace, holder);
  else if (isAccess(parent) && parent.object === node) followAccess(trace, { module, node: parent }, path);
  else if (isCall(parent) && parent.callee !== node) followArgument(trace, { module, node: parent }, node, path);
  else if (isCall(parent) && path[0] === RESULT) hold(parent, path.slice(1));
  else if (isWrapper(parent) || (isField(parent) && parent.value === node)) hold(parent);
  else if (parent) followInto(trace, parent, holder, hold);
}

function followInto(
  trace: Trace,
  parent: t.Node,
  { module, node, path }: Holder,
  hold: (outer: t.Node | undefined, path?: Path) => void,
): void {
  const outer = module.parentOf(parent);
  switch (parent.type) {
    case "AwaitExpression":
    case "LogicalExpression":
    case "SequenceExpression":
      hold(parent);
      break;
    case "ConditionalExpression":
      if (parent.test !== node) hold(parent);
      break;
    case "VariableDeclarator":
      if (parent.init === node) trace.assign({ module, node: parent.id, path });
      break;
    case "AssignmentExpression":
    case "AssignmentPattern":
      if (parent.right !== node) break;
      trace.assign({ module, node: parent.left, path });
      if (parent.type === "AssignmentExpression") hold(parent);
      break;
    case "ForOfStatement":
      if (parent.right === node && path[0] === ANY) trace.assign({ module, node: parent.left, path: path.slice(1) });
      break;
    case "ObjectProperty":
      if (parent.value === node && outer?.type === "ObjectExpression") hold(outer, [nameOf(parent) ?? ANY, ...path]);
      break;
    case "ArrayExpression":
      hold(parent, [ANY, ...path]);
      break;
    case "SpreadElement":
      if (path.length === 0) trace.uses.copies.push(outer ?? parent);
      else if (isCall(outer)) followArgument(trace, { module, node: outer }, parent, path.slice(1));
      else hold(outer);
      break;
    case "ArrowFunctionExpression":
    case "ReturnStatement":
      hold(module.enclosing(node, isFunction), [RESULT, ...path]);
      break;
    case "YieldExpression":
      trace.uses.escapes = true;
      break;
  }
}

function followAccess(trace: Trace, site: Site<Access>, path: Path): void {
  const { module, node } = site;
  const key = nameOf(node);
  const wrapped = module.wrapped(node);
  const parent = module.parentOf(wrapped);
  if (isCall(parent) && parent.callee === wrapped && path[0] !== key) {
    followMethodCall(trace, { module, node: parent }, key ?? "", path);
  } else if (path.length > 0) {
    if (leadsTo(path, key) && !module.isWritten(node)) trace.hold({ module, node, path: path.slice(1) });
  } else if (module.isWritten(node)) {
    if (key !== undefined && trace.literal.node.type === "ObjectExpression") trace.uses.writes.push(site);
    else trace.uses.escapes = true;
  } else trace.uses.reads.add(key);
}
