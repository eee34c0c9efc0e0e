// The values of names, members, imports and calls.
import type * as t from "@babel/types";
import type { Value } from "../../code/values.ts";
import type { Definition } from "../names/definitions.ts";
import type { Site } from "../names/module.ts";
import { constantOf, returnsArgument } from "../names/packages.ts";
import { isFunction, nameOf } from "../syntax/nodes.ts";
import type { Binding } from "../syntax/scopes.ts";
import { evaluate, placeIn, sharedIf, stringAt, unknownAt, type Context, type Result } from "./context.ts";

function isShared({ declarations, references }: Binding, { module, reader }: Context): boolean {
  const isExported = declarations.some((name) => module.exportNamesOf(name).length > 0);
  return isExported || references.some((name) => !reader.cardReferences.has(name));
}

export function valueOfName(node: t.Identifier, context: Context): Result {
  const { module } = context;
  const binding = module.bindingOf(node);
  if (!binding && node.name === "undefined") return undefined;
  const declaration = binding && module.onlyDeclarationOf(binding);
  if (!declaration) return unknownAt(context, node);
  const imported = module.links.imports.get(declaration);
  if (imported) return valueOfDefinition(context.reader.modules.resolve(module, imported), node, context);
  context.references?.add(node);
  return sharedIf(valueBoundTo(declaration, node, context), () => isShared(binding, context));
}

/** The value that a declaration or a call gives a pattern. If there is none, the `name` that asks is unknown. */
function valueBoundTo(pattern: t.Node, name: t.Node, context: Context): Result {
  const { module } = context;
  const parent = module.parentOf(pattern);
  if (parent?.type === "VariableDeclarator" && parent.init) return evaluate(parent.init, context);
  if (parent?.type === "AssignmentPattern")
    return valueBoundTo(parent, name, context) ?? evaluate(parent.right, context);
  if (parent?.type === "ObjectProperty") {
    const key = nameOf(parent);
    const outer = module.parentOf(parent);
    const declarator = outer && module.parentOf(outer);
    if (declarator?.type === "VariableDeclarator" && declarator.init)
      return valueOfMember(declarator.init, key, name, context);
    if (!outer || key === undefined) return unknownAt(context, name);
    return memberIn(
      valueBoundTo(outer, name, { ...context, wanted: [key, ...context.wanted] }),
      key,
      unknownAt(context, name),
    );
  }

  const running = isFunction(parent) ? context.calls.get(parent) : undefined;
  const position = isFunction(parent) ? parent.params.findIndex((parameter) => parameter === pattern) : -1;
  if (!running || position < 0) return unknownAt(context, name);
  const argument = running.call.arguments[position];
  const { module: callerModule, calls } = running.caller;
  return argument && evaluate(argument, { ...context, module: callerModule, calls });
}

function memberIn(owner: Result, key: string, otherwise: Value): Result {
  if (owner?.kind === "list" && !owner.isOpen && /^\d+$/.test(key)) {
    return sharedIf(owner.elements[Number(key)]?.value, owner.isShared) ?? otherwise;
  }
  if (owner?.kind !== "object") return otherwise;
  const member = owner.members.find((each) => each.key === key);
  return member ? sharedIf(member.value, owner.isShared) : otherwise;
}

export function valueOfMember(owner: t.Node, key: string | undefined, node: t.Node, context: Context): Result {
  if (key === undefined) return unknownAt(context, node);
  const definition = context.reader.definitions.memberOf({ module: context.module, node: owner }, key);
  if (definition) return valueOfDefinition(definition, node, context);
  return memberIn(evaluate(owner, { ...context, wanted: [key, ...context.wanted] }), key, unknownAt(context, node));
}

/** The value of an import, or of a member of a class or an enum. */
export function valueOfDefinition(definition: Definition | undefined, node: t.Node, context: Context): Result {
  const constant = definition?.kind === "external" ? constantOf(definition) : undefined;
  if (constant !== undefined) return stringAt(constant, node, context);
  if (definition?.kind !== "code") return unknownAt(context, node);
  const { module } = definition;
  const value = evaluate(definition.node, { ...context, module, calls: new Map() });
  const isEnumMember = module.parentOf(definition.node)?.type === "TSEnumMember";
  return value && isEnumMember ? { ...value, place: placeIn(context, node) } : sharedIf(value, () => true);
}

/** The expression that a function returns, if its only `return` is its last statement. */
function onlyResultOf({ module, node }: Site<t.Function>): t.Node | undefined {
  if (node.async || node.generator) return undefined;
  if (node.body.type !== "BlockStatement") return node.body;
  const last = node.body.body.at(-1);
  return last?.type === "ReturnStatement" && module.returnsIn(node).length === 1
    ? (last.argument ?? undefined)
    : undefined;
}

export function valueOfCall(call: t.CallExpression, context: Context): Result {
  const callee = context.reader.definitions.of({ module: context.module, node: call.callee });
  const [first] = call.arguments;
  if (callee?.kind === "external" && returnsArgument(callee) && first) return evaluate(first, context);
  if (callee?.kind !== "code" || !isFunction(callee.node)) return unknownAt(context, call);
  const { module, node } = callee;
  const result = onlyResultOf({ module, node });
  const hasPlainArguments =
    call.arguments.every(({ type }) => type !== "SpreadElement") &&
    node.params.every((each) => nameOf(each) !== "this");
  if (!result || !hasPlainArguments) return unknownAt(context, call);

  const calls = new Map(context.calls).set(node, { call, caller: context });
  const value = evaluate(result, { ...context, module, calls });
  // Two calls with other arguments are other code, although they share one `return`.
  if (value?.kind === "unknown") return unknownAt(context, call);
  const binding = context.module.bindingOf(call.callee);
  context.references?.add(call.callee);
  return sharedIf(value, () => !binding || binding.references.length > 1 || isShared(binding, context));
}
