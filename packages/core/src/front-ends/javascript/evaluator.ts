import type * as t from "@babel/types";
import { MAX_BYTES, MAX_DEPTH } from "../../json/limits.ts";
import type { Element, ListValue, ObjectValue, Value } from "../code/values.ts";
import { assembleObject, type Contribution } from "./assemble-object.ts";
import { afterUses } from "./changes.ts";
import type { Definition, Definitions } from "./definitions.ts";
import { placeAt, type Module, type Site } from "./module.ts";
import type { Modules } from "./modules.ts";
import { constantOf, returnsArgument } from "./packages.ts";
import type { Binding } from "./scopes.ts";
import { isAccess, isFunction, nameOf, spanOf, unwrap, type Call } from "./syntax.ts";
import type { Uses } from "./uses.ts";

/**
 * Names can double a value with each line, so each field of a card has a budget, in characters. Once a file has spent
 * its own, a field gets just enough for a short value.
 */
const BUDGETS = { file: 8 * MAX_BYTES, field: MAX_BYTES, shortField: 1000 };
const COST_OF_A_STEP = 24;
const MAX_NESTED_STEPS = 200;

interface Context {
  module: Module;
  /** The calls that are being evaluated, by function. */
  calls: ReadonlyMap<t.Node, { call: Call; caller: Context }>;
  /** In `config.card.name`, the keys `card` and `name`. The other members of `config` are not evaluated. */
  wanted: readonly string[];
  /** Collects the names whose values go into the card as they are. None inside a computed string. */
  references: Set<t.Node> | undefined;
  depth: number;
}

/** `undefined` is JavaScript's own: a member that holds it is not served. */
type Result = Value | undefined;

const placeIn = ({ module }: Context, node: t.Node) => placeAt({ module, node });
const unknownAt = (context: Context, node: t.Node): Value => ({ kind: "unknown", place: placeIn(context, node) });
const always = () => true;

function sharedIf(value: Result, isShared: (() => boolean) | undefined): Result {
  if (!value || !isShared) return value;
  return { ...value, isShared: () => isShared() || value.isShared?.() === true };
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

/** What a spread may bring in: `...(a ? b : c)` has two alternatives, and `...(a && b)` has `b` or nothing. */
function alternativesOf(node: t.Node): t.Node[] | undefined {
  const inner = unwrap(node);
  if (inner.type === "ConditionalExpression") return [inner.consequent, inner.alternate];
  return inner.type === "LogicalExpression" && inner.operator === "&&" ? [inner.right] : undefined;
}

/** Works out the values that the code states outright. It runs nothing. */
export class Evaluator {
  /** The names that the cards are made of. A name with any other reference is shared. */
  readonly cardReferences = new Set<t.Node>();
  #fileBudget = BUDGETS.file;
  #budget = 0;
  #nestedSteps = 0;

  constructor(
    private readonly modules: Modules,
    private readonly definitions: Definitions,
    private readonly usesOf: (literal: Site) => Uses,
  ) {}

  /** An object as it is written, before any later change to it, and the names that it is made of. */
  written({ module, node }: Site<t.ObjectExpression>): { object: ObjectValue; references: Set<t.Node> } {
    const references = new Set<t.Node>();
    const context = { module, calls: new Map(), wanted: [], references, depth: 0 };
    const contributions = node.properties.map((property) => {
      const granted = this.#fileBudget > 0 ? BUDGETS.field : BUDGETS.shortField;
      this.#budget = granted;
      const contribution = this.#contribution(property, context);
      this.#fileBudget -= granted - this.#budget;
      return contribution;
    });
    return { object: assembleObject({ module, node }, contributions), references };
  }

  #evaluate(node: t.Node, context: Context): Result {
    this.#budget -= COST_OF_A_STEP;
    // A fix may wrap a value in further objects.
    const isTooDeep = context.depth >= MAX_DEPTH - 4 || this.#nestedSteps >= MAX_NESTED_STEPS;
    if (this.#budget < 0 || isTooDeep) return unknownAt(context, node);
    this.#nestedSteps++;
    const value = this.#expression(unwrap(node), context);
    this.#nestedSteps--;
    if (value?.kind === "scalar" || value?.kind === "unknown")
      this.#budget -= value.place.range[1] - value.place.range[0];
    return value;
  }

  #expression(node: t.Node, context: Context): Result {
    const { module } = context;
    const place = placeIn(context, node);
    const imported = module.links.imports.get(node);
    if (imported) return this.#defined(this.modules.resolve(module, imported), node, context);
    if (isAccess(node)) return this.#member(node.object, nameOf(node), node, context);
    switch (node.type) {
      case "StringLiteral":
      case "BooleanLiteral":
        return { kind: "scalar", value: node.value, place };
      case "NumericLiteral":
        return Number.isFinite(node.value) ? { kind: "scalar", value: node.value, place } : unknownAt(context, node);
      case "NullLiteral":
        return { kind: "scalar", value: null, place };
      case "UnaryExpression":
        if (node.operator === "void") return undefined;
        if (node.operator !== "-" || node.argument.type !== "NumericLiteral") break;
        return Number.isFinite(node.argument.value)
          ? { kind: "scalar", value: -node.argument.value, place }
          : unknownAt(context, node);
      case "TemplateLiteral":
        return this.#joined(
          node.quasis.flatMap(({ value }, index) => [value.cooked ?? "", node.expressions[index] ?? ""]),
          node,
          context,
        );
      case "BinaryExpression":
        return node.operator === "+" ? this.#sum(node, context) : unknownAt(context, node);
      case "ArrayExpression":
        return afterUses(this.#list(node, context), this.usesOf({ module, node }));
      case "ObjectExpression":
        return afterUses(this.#object(node, context), this.usesOf({ module, node }));
      case "Identifier":
        return this.#name(node, context);
      case "CallExpression":
        return this.#call(node, context);
    }
    return unknownAt(context, node);
  }

  #scalar(node: t.Node, context: Context) {
    const result = this.#evaluate(node, { ...context, wanted: [], references: undefined });
    return result?.kind === "scalar" ? result.value : undefined;
  }

  #string(value: string, node: t.Node, context: Context): Value {
    this.#budget -= value.length;
    return { kind: "scalar", value, place: placeIn(context, node) };
  }

  #joined(parts: (string | t.Node)[], node: t.Node, context: Context): Value {
    const values = parts.map((part) => (typeof part === "string" ? part : this.#scalar(part, context)));
    return values.includes(undefined)
      ? unknownAt(context, node)
      : this.#string(values.map(String).join(""), node, context);
  }

  #sum(node: t.BinaryExpression, context: Context): Value {
    const [left, right] = [node.left, node.right].map((side) => this.#scalar(side, context));
    const isText = left !== undefined && right !== undefined && (typeof left === "string" || typeof right === "string");
    return isText ? this.#string(String(left) + String(right), node, context) : unknownAt(context, node);
  }

  #list(node: t.ArrayExpression, context: Context): ListValue {
    const inside = { ...context, wanted: [], depth: context.depth + 1 };
    const place = placeIn(context, node);
    const list: ListValue = { kind: "list", elements: [], isOpen: false, place, brackets: place.range };
    for (const entry of node.elements) {
      if (!entry || this.#budget < 0) list.isOpen = true;
      else if (entry.type === "SpreadElement") {
        const spread = this.#evaluate(entry.argument, { ...context, wanted: [] });
        if (spread?.kind !== "list" || spread.isOpen || this.#budget <= 0) list.isOpen = true;
        const elements = spread?.kind === "list" && this.#budget > 0 ? spread.elements : [];
        for (const { value } of elements) {
          this.#budget -= COST_OF_A_STEP;
          list.elements.push({ value: sharedIf(value, spread?.isShared) ?? value });
        }
      } else list.elements.push(this.#element(entry, inside));
    }
    return list;
  }

  #element(node: t.Node, context: Context): Element {
    const ranges = { file: context.module.file, whole: spanOf(node), value: spanOf(node) };
    // JSON has no `undefined`, and serves null in its place.
    return {
      value: this.#evaluate(node, context) ?? { kind: "scalar", value: null, place: placeIn(context, node) },
      ranges,
    };
  }

  #object(node: t.ObjectExpression, context: Context): ObjectValue {
    const contributions: Contribution[] = [];
    for (const property of node.properties) {
      if (--this.#budget < 0) {
        contributions.push({ certain: [], possible: "any" });
        break;
      }
      contributions.push(this.#contribution(property, context));
    }
    return assembleObject({ module: context.module, node }, contributions);
  }

  #contribution(property: t.ObjectExpression["properties"][number], context: Context): Contribution {
    const result =
      property.type === "SpreadElement" ? this.#spread(property.argument, context) : this.#property(property, context);
    this.#budget -= result.certain.length * COST_OF_A_STEP;
    return result;
  }

  #property(property: t.ObjectProperty | t.ObjectMethod, context: Context): Contribution {
    const key = nameOf(property) ?? this.#scalar(property.key, context);
    // `toJSON` decides what is served.
    if (typeof key !== "string" || key === "toJSON") return { certain: [], possible: "any" };
    const [wanted = key, ...wantedInside] = context.wanted;
    const setsPrototype = key === "__proto__" && !property.computed && !context.module.isJson;
    if (wanted !== key || setsPrototype) return { certain: [] };

    const keyPlace = placeIn(context, property.key);
    if (property.type === "ObjectMethod") {
      return { certain: property.kind === "get" ? [{ key, keyPlace, value: unknownAt(context, property) }] : [] };
    }
    if (isFunction(unwrap(property.value))) return { certain: [] };
    const value = this.#evaluate(property.value, { ...context, wanted: wantedInside, depth: context.depth + 1 });
    const ranges = { file: context.module.file, whole: spanOf(property), value: spanOf(property.value) };
    this.#budget -= key.length;
    return {
      certain: [
        { key, keyPlace, value, ranges: property.computed && nameOf(property) === undefined ? undefined : ranges },
      ],
    };
  }

  #spread(argument: t.Node, context: Context): Contribution {
    const alternatives = alternativesOf(argument);
    if (alternatives) {
      const values = alternatives.map((node) => this.#evaluate(node, { ...context, references: undefined }));
      const isVague = values.some((value) => value?.kind === "unknown" || (value?.kind === "object" && value.isOpen));
      const keys = values.flatMap((value) => (value?.kind === "object" ? value.members.map(({ key }) => key) : []));
      return { certain: [], possible: isVague ? "any" : keys };
    }
    const spread = this.#evaluate(argument, context);
    if (spread?.kind !== "object") return { certain: [], possible: spread && "any" };
    const certain = spread.members.map(({ key, keyPlace, value }) => ({
      key,
      keyPlace,
      value: sharedIf(value, spread.isShared),
    }));
    return { certain, possible: spread.isOpen ? "any" : undefined };
  }

  #isShared(module: Module, { declarations, references }: Binding): boolean {
    const isExported = declarations.some((name) => module.exportNamesOf(name).length > 0);
    return isExported || references.some((name) => !this.cardReferences.has(name));
  }

  #name(node: t.Identifier, context: Context): Result {
    const { module } = context;
    const binding = module.bindingOf(node);
    if (!binding && node.name === "undefined") return undefined;
    const declaration = binding && module.onlyDeclarationOf(binding);
    if (!declaration) return unknownAt(context, node);
    const imported = module.links.imports.get(declaration);
    if (imported) return this.#defined(this.modules.resolve(module, imported), node, context);
    context.references?.add(node);
    return sharedIf(this.#bound(declaration, node, context), () => this.#isShared(module, binding));
  }

  /** The value that a declaration or a call gives a pattern. If there is none, the `name` that asks is unknown. */
  #bound(pattern: t.Node, name: t.Node, context: Context): Result {
    const { module } = context;
    const parent = module.parentOf(pattern);
    if (parent?.type === "VariableDeclarator" && parent.init) return this.#evaluate(parent.init, context);
    if (parent?.type === "AssignmentPattern")
      return this.#bound(parent, name, context) ?? this.#evaluate(parent.right, context);
    if (parent?.type === "ObjectProperty") {
      const key = nameOf(parent);
      const outer = module.parentOf(parent);
      const declarator = outer && module.parentOf(outer);
      if (declarator?.type === "VariableDeclarator" && declarator.init)
        return this.#member(declarator.init, key, name, context);
      if (!outer || key === undefined) return unknownAt(context, name);
      return memberIn(
        this.#bound(outer, name, { ...context, wanted: [key, ...context.wanted] }),
        key,
        unknownAt(context, name),
      );
    }

    const running = isFunction(parent) ? context.calls.get(parent) : undefined;
    const position = isFunction(parent) ? parent.params.findIndex((parameter) => parameter === pattern) : -1;
    if (!running || position < 0) return unknownAt(context, name);
    const argument = running.call.arguments[position];
    const { module: callerModule, calls } = running.caller;
    return argument && this.#evaluate(argument, { ...context, module: callerModule, calls });
  }

  #member(owner: t.Node, key: string | undefined, node: t.Node, context: Context): Result {
    if (key === undefined) return unknownAt(context, node);
    const definition = this.definitions.memberOf({ module: context.module, node: owner }, key);
    if (definition) return this.#defined(definition, node, context);
    return memberIn(
      this.#evaluate(owner, { ...context, wanted: [key, ...context.wanted] }),
      key,
      unknownAt(context, node),
    );
  }

  /** The value of an import, or of a member of a class or an enum. */
  #defined(definition: Definition | undefined, node: t.Node, context: Context): Result {
    const constant = definition?.kind === "external" ? constantOf(definition) : undefined;
    if (constant !== undefined) return this.#string(constant, node, context);
    if (definition?.kind !== "code") return unknownAt(context, node);
    const { module } = definition;
    const value = this.#evaluate(definition.node, { ...context, module, calls: new Map() });
    const isEnumMember = module.parentOf(definition.node)?.type === "TSEnumMember";
    return value && isEnumMember ? { ...value, place: placeIn(context, node) } : sharedIf(value, always);
  }

  #call(call: t.CallExpression, context: Context): Result {
    const callee = this.definitions.of({ module: context.module, node: call.callee });
    const [first] = call.arguments;
    if (callee?.kind === "external" && returnsArgument(callee) && first) return this.#evaluate(first, context);
    if (callee?.kind !== "code" || !isFunction(callee.node)) return unknownAt(context, call);
    const { module, node } = callee;
    const result = onlyResultOf({ module, node });
    const hasPlainArguments =
      call.arguments.every(({ type }) => type !== "SpreadElement") &&
      node.params.every((each) => nameOf(each) !== "this");
    if (!result || !hasPlainArguments) return unknownAt(context, call);

    const calls = new Map(context.calls).set(node, { call, caller: context });
    const value = this.#evaluate(result, { ...context, module, calls });
    // Two calls with other arguments are other code, although they share one `return`.
    if (value?.kind === "unknown") return unknownAt(context, call);
    const binding = context.module.bindingOf(call.callee);
    context.references?.add(call.callee);
    return sharedIf(value, () => !binding || binding.references.length > 1 || this.#isShared(context.module, binding));
  }
}

function memberIn(owner: Result, key: string, otherwise: Value): Result {
  if (owner?.kind === "list" && !owner.isOpen && /^\d+$/.test(key)) {
    return sharedIf(owner.elements[Number(key)]?.value, owner.isShared) ?? otherwise;
  }
  if (owner?.kind !== "object") return otherwise;
  const member = owner.members.find((each) => each.key === key);
  return member ? sharedIf(member.value, owner.isShared) : otherwise;
}
