import { MAX_BYTES, MAX_DEPTH } from "../../../json/limits.ts";
import type { Meaning, NameResolver } from "../names/resolver.ts";
import { sdkClassOf, sdkConstant } from "../sdk/classes.ts";
import {
  argumentsOf,
  childIn,
  codeIn,
  codeOf,
  decoratorsOf,
  isSplat,
  lastNameOf,
  parameterFor,
  parametersOf,
  type SyntaxNode,
} from "../syntax/nodes.ts";
import { readString } from "../syntax/strings.ts";
import { COPIERS, PARSERS } from "./callees.ts";
import {
  asChanged,
  entryFor,
  mayHaveMoreKeys,
  unknownAt,
  type Evaluated,
  type Hop,
  type Item,
  type KeyedItem,
  type PythonObject,
  type PythonScalar,
} from "./evaluated.ts";
import { laterUseFinder } from "./flow.ts";
import type { LaterUse } from "./later-use.ts";

/** The arguments of the helper that is being evaluated, by its parameters. Each is evaluated where it is used. */
type Frame = ReadonlyMap<SyntaxNode, { node: SyntaxNode; frame: Frame }>;
type Helper = Extract<Meaning, { kind: "function" }>;

/** For one linted file. Names can double a value with each line, so its size is no limit. */
const MAX_STEPS = 100_000;
const MAX_CHARACTERS = 4 * MAX_BYTES;

const NO_FRAME: Frame = new Map();
const PROPERTIES = new Set(["property", "cached_property"]);
const HARMLESS_DECORATORS = new Set([...PROPERTIES, "staticmethod", "classmethod", "cache", "lru_cache", "override"]);

const scalarAt = (node: SyntaxNode, value: PythonScalar["value"]): PythonScalar => ({
  kind: "scalar",
  node,
  hops: [],
  value,
});
const reachedBy = (value: Evaluated, hops: readonly Hop[]): Evaluated => ({ ...value, hops: [...hops, ...value.hops] });
const hopsToPartOf = ({ hops }: Evaluated): Hop[] => hops.map((hop) => ({ ...hop, how: "part" }));

function numberAt(node: SyntaxNode): Evaluated {
  const value = Number(codeOf(node).replaceAll("_", ""));
  return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? scalarAt(node, value) : unknownAt(node);
}

/** Works out what expressions evaluate to, without running any. */
export class PythonEvaluator {
  readonly laterUseOf: (made: SyntaxNode) => LaterUse;
  readonly #entered = new Set<SyntaxNode>();
  #steps = 0;
  #characters = 0;
  #depth = 0;

  constructor(readonly names: NameResolver) {
    this.laterUseOf = laterUseFinder(names);
  }

  get isExhausted(): boolean {
    return this.#steps > MAX_STEPS;
  }

  evaluate(node: SyntaxNode, frame = NO_FRAME): Evaluated {
    if (++this.#steps > MAX_STEPS || this.#depth >= MAX_DEPTH - 2) return unknownAt(node);
    this.#depth++;
    const value = this.#expression(node, frame) ?? unknownAt(node);
    this.#depth--;
    if (value.kind === "scalar" && typeof value.value === "string" && value.node === node) {
      this.#characters += value.value.length;
      if (this.#characters > MAX_CHARACTERS) return unknownAt(node);
    }
    return value;
  }

  #part(node: SyntaxNode | undefined, frame: Frame): Evaluated | undefined {
    return node && this.evaluate(node, frame);
  }

  #expression(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    switch (node.type) {
      case "true":
      case "false":
        return scalarAt(node, node.type === "true");
      case "none":
        return scalarAt(node, null);
      case "integer":
      case "float":
        return numberAt(node);
      case "unary_operator":
        return /^[-+][\d.]/.test(codeOf(node)) ? numberAt(node) : undefined;
      case "string":
      case "concatenated_string":
        return this.#string(node, frame);
      case "parenthesized_expression":
      case "await":
      case "assignment":
        return this.#part(node.children.at(-1), frame);
      case "list":
      case "tuple":
      case "expression_list":
      case "set":
        return this.#list(node, node.children, frame);
      case "dictionary":
        return this.#object(node, node.children, frame);
      case "binary_operator":
        return this.#operation(node, frame);
      case "identifier":
      case "attribute":
        return this.#name(node, frame);
      case "subscript":
        return this.#subscript(node, frame);
      case "call":
        return this.#call(node, frame);
      default:
        return undefined;
    }
  }

  #string(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    if (this.#characters > MAX_CHARACTERS) return undefined;
    const text = readString(node, (expression) => {
      const part = this.evaluate(expression, frame);
      if (part.kind !== "scalar" || part.isEnum) return undefined;
      if (typeof part.value === "string") return part.value;
      return typeof part.value === "number" && part.node.type === "integer" ? String(part.value) : undefined;
    });
    return text === undefined ? undefined : scalarAt(node, text);
  }

  #list(node: SyntaxNode, children: SyntaxNode[], frame: Frame): Evaluated {
    const parts = children.map((child) => {
      const inner = isSplat(child) ? (child.children[0] ?? child) : child;
      return { value: this.evaluate(inner, frame), node: inner === child ? child : undefined };
    });
    return this.#join(node, parts);
  }

  /** A part without a node is a list whose items are taken in. */
  #join(node: SyntaxNode, parts: Item[]): Evaluated {
    const later = this.laterUseOf(node);
    const isOpen = later.grows || parts.some(({ value, node }) => !node && (value.kind !== "list" || value.isOpen));
    const items = parts.flatMap(({ value, node }): Item[] => {
      if (node) return [{ value, node }];
      return value.kind === "list" ? value.items.map((item) => ({ value: reachedBy(item.value, value.hops) })) : [];
    });
    const list: Evaluated = { kind: "list", node, hops: [], items, isOpen };
    return later.isRewritten ? asChanged(list) : list;
  }

  #operation(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    const operator = codeIn(node, "operator");
    const operands = node.children.filter(({ field }) => field !== "operator");
    if (operator !== "+") return undefined;
    const values = operands.map((operand) => this.evaluate(operand, frame));
    const parts = values.map((value) => ({ value }));
    if (values.some(({ kind }) => kind === "list")) return this.#join(node, parts);
    const texts = values.map((part) => (part.kind === "scalar" ? part.value : undefined));
    return texts.every((text) => typeof text === "string") ? scalarAt(node, texts.join("")) : undefined;
  }

  #object(node: SyntaxNode, children: SyntaxNode[], frame: Frame, type?: PythonObject["class"]): PythonObject {
    const entries = new Map<string, KeyedItem>();
    const positional: Item[] = [];
    // A keyword cannot be given twice, but a later key of a dict replaces an earlier one.
    const replaceable = new Set<string>();
    const replaced = new Set<string>();
    let hasUnknownKeys = false;
    const add = (entry: KeyedItem) => {
      // Taking out a repeated key would bring back the earlier value.
      entries.set(entry.key, entries.has(entry.key) ? { ...entry, node: undefined } : entry);
      replaced.delete(entry.key);
      if (node.type === "dictionary") replaceable.add(entry.key);
    };
    const addUnknownKeys = () => {
      hasUnknownKeys = true;
      for (const key of replaceable) replaced.add(key);
      replaceable.clear();
    };

    for (const child of children) {
      const keyNode = child.type === "pair" || child.type === "keyword_argument" ? child.children[0] : undefined;
      const value = this.evaluate((keyNode || isSplat(child) ? child.children.at(-1) : undefined) ?? child, frame);
      if (keyNode) {
        const key = child.type === "pair" ? this.evaluate(keyNode, frame) : scalarAt(keyNode, codeOf(keyNode));
        if (key.kind === "scalar" && typeof key.value === "string")
          add({ key: key.value, keyNode, value, node: child });
        else addUnknownKeys();
      } else if (type && child.type !== "dictionary_splat") positional.push({ value, node: child });
      else if (value.kind === "object" && !value.class) {
        if (mayHaveMoreKeys(value)) addUnknownKeys();
        const { hops } = value;
        for (const entry of value.entries) add({ ...entry, value: reachedBy(entry.value, hops), node: undefined });
      } else addUnknownKeys();
    }

    const later = this.laterUseOf(node);
    const settled = [...entries.values()].map((entry) =>
      replaced.has(entry.key) || later.mayChange(entry.key) ? { ...entry, value: asChanged(entry.value) } : entry,
    );
    return { kind: "object", node, hops: [], entries: settled, hasUnknownKeys, later, class: type, positional };
  }

  #name(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    const meaning = this.names.meaningOf(node);
    switch (meaning?.kind) {
      case "assigned":
        return this.#assigned(node, meaning, frame);
      case "parameter": {
        const argument = frame.get(meaning.node);
        const variable = this.names.program.moduleOf(node).variableAt(node);
        if (!argument || !variable) return undefined;
        return reachedBy(this.evaluate(argument.node, argument.frame), [{ variable, reference: node, how: "whole" }]);
      }
      case "function":
        return decoratorsOf(meaning.node).some((name) => PROPERTIES.has(name))
          ? this.#result(meaning, node, [], frame)
          : undefined;
      case "imported": {
        const constant = sdkConstant(meaning.path);
        if (constant) return { ...scalarAt(node, constant.value), isEnum: constant.isEnum, constant: meaning.path };
        return node.type === "attribute" ? this.#attribute(node, frame) : undefined;
      }
      default:
        return node.type === "attribute" ? this.#attribute(node, frame) : undefined;
    }
  }

  #assigned(reference: SyntaxNode, { node, variable }: Extract<Meaning, { kind: "assigned" }>, frame: Frame) {
    if (this.#entered.has(node)) return undefined;
    this.#entered.add(node);
    const value = this.evaluate(node, frame);
    this.#entered.delete(node);

    const owner = variable.namespace.node;
    if (owner.type === "class_definition") {
      const isEnum = this.names
        .basesOf(owner)
        .some((base) => base.kind === "imported" && base.path.startsWith("enum."));
      if (isEnum) return value.kind === "scalar" ? { ...scalarAt(reference, value.value), isEnum } : undefined;
      // An empty `self.skills` waits for a subclass, or for code in another file, to fill it.
      const isEmpty = /^(?:None|""|''|\[\]|\(\)|\{\})$/.test(codeOf(node));
      if (isEmpty && this.names.targetOf(childIn(reference, "object"))?.kind === "instance") return undefined;
    }
    return reachedBy(value, [{ variable, reference, how: "whole" }]);
  }

  /** `Mode.TEXT.value`, or `skill.id` of one of the SDK's objects. */
  #attribute(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    const owner = this.#part(childIn(node, "object"), frame);
    const name = lastNameOf(node) ?? "";
    if (owner?.kind === "scalar")
      return owner.isEnum && name === "value" ? { ...owner, node, isEnum: false } : undefined;
    if (owner?.kind !== "object" || !sdkClassOf(owner)) return undefined;
    const entry = entryFor(owner, name);
    return entry && reachedBy(entry.value, hopsToPartOf(owner));
  }

  #subscript(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    const owner = this.#part(childIn(node, "value"), frame);
    const key = this.#part(childIn(node, "subscript"), frame);
    if (owner?.kind !== "object" || owner.class || key?.kind !== "scalar") return undefined;
    const entry = owner.entries.find((each) => each.key === key.value);
    return entry && reachedBy(entry.value, hopsToPartOf(owner));
  }

  #call(node: SyntaxNode, frame: Frame): Evaluated | undefined {
    const callee = childIn(node, "function");
    const target = this.names.targetOf(callee);
    const parts = argumentsOf(node);
    if (callee && target?.kind === "function") return this.#result(target, callee, parts, frame);
    if (target?.kind === "class")
      return this.#object(node, parts, frame, { name: codeIn(target.node, "name") ?? "", path: undefined });
    if (lastNameOf(callee) === "copy" && parts.length === 0) return this.#part(childIn(callee, "object"), frame);
    if (target?.kind !== "imported") return undefined;

    const { path } = target;
    if (path === "builtins.dict") return this.#object(node, parts, frame);
    if (COPIERS.has(path)) {
      const original = this.#part(parts.at(-1), frame);
      return original?.kind === "list" || !path.startsWith("builtins.") ? original : undefined;
    }
    const names = path.split(".");
    const parser = PARSERS.has(names.at(-1) ?? "") ? names.pop() : undefined;
    const type = { name: names.at(-1) ?? "", path: names.join(".") };
    if (!/^[A-Z]\w*$/.test(type.name)) return undefined;
    const instance = this.#object(node, parts, frame, type);
    const [only] = instance.positional;
    if (parser === undefined) return instance;
    return only?.value.kind === "object" && !only.value.class ? { ...only.value, class: type } : undefined;
  }

  /** What a helper gives back, if its one `return` is its last statement. */
  #result({ node, variable, skipped }: Helper, reference: SyntaxNode, parts: SyntaxNode[], outer: Frame) {
    const [exit, second] = this.names.program.moduleOf(node).namespaceIn(node)?.exits ?? [];
    const isPlain = decoratorsOf(node).every((name) => HARMLESS_DECORATORS.has(name));
    if (!exit || second || !isPlain || exit !== childIn(node, "body")?.children.at(-1)) return undefined;

    const parameters = parametersOf(node);
    const frame = new Map<SyntaxNode, { node: SyntaxNode; frame: Frame }>();
    this.#steps += parameters.length + parts.length;
    if (!parts.some(isSplat)) {
      for (const { name, fallback } of parameters) if (fallback) frame.set(name, { node: fallback, frame: NO_FRAME });
      for (const part of parts) {
        const parameter = parameterFor(parameters, part, skipped);
        const value = part.type === "keyword_argument" ? childIn(part, "value") : part;
        const isNamed = parameter?.kind === "positional" || parameter?.kind === "keywordOnly";
        if (isNamed && value) frame.set(parameter.name, { node: value, frame: outer });
      }
    }
    const result = this.#part(exit.children[0], frame);
    // The call says more about an unknown result than the helper's code does, which is the same for every argument.
    if (result?.kind === "unknown" && !result.written && parts.length > 0) return undefined;
    return result && reachedBy(result, [{ variable, reference, how: "call" }]);
  }
}
