import { fold } from "../../../text/words.ts";
import type { NameResolver } from "../names/resolver.ts";
import { isCardClassName } from "../sdk/classes.ts";
import {
  argumentsOf,
  callOf,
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
import * as callees from "./callees.ts";
import { LaterUse } from "./later-use.ts";

/** The keys that lead from an expression's value down to the traced object. `ANY` is a key that is not known. */
type KeyPath = readonly (string | undefined)[];
const ANY = undefined;

const MAX_STEPS_PER_OBJECT = 5_000;
const MAX_STEPS_PER_FILE = 1_000_000;
const MAX_NESTING = 12;

const PASSING = new Set(["parenthesized_expression", "await", "conditional_expression", "boolean_operator"]);
const TUPLES = new Set(["tuple", "expression_list", "pattern_list", "tuple_pattern", "list_pattern"]);

const keyAt = (node: SyntaxNode | undefined): string | undefined =>
  node?.type === "integer" ? codeOf(node) : node && readString(node);

/** The key that `x.key` or `x["key"]` asks for. */
const keyOfAccess = (access: SyntaxNode): string | undefined =>
  access.type === "attribute" ? lastNameOf(access) : keyAt(childIn(access, "subscript"));

/** The position in a tuple or a pattern, unless a splat shifts it. */
const positionOf = (node: SyntaxNode, { children }: SyntaxNode): string | undefined =>
  children.length > MAX_NESTING || children.some(({ type }) => type.includes("splat"))
    ? ANY
    : String(children.indexOf(node));

/** Follows one object from where it is made, through names, containers, calls and returns, to all that is done with it. */
class Trace {
  readonly use = new LaterUse();
  steps = 0;
  readonly #seen = new Map<SyntaxNode, Set<string>>();
  readonly #queue: [SyntaxNode, KeyPath][] = [];

  constructor(private readonly names: NameResolver) {}

  run(start: SyntaxNode, maxSteps: number): void {
    this.#follow(start, []);
    for (const [node, path] of this.#queue) {
      if (this.steps > maxSteps || path.length > MAX_NESTING) this.use.isRewritten = true;
      if (this.use.isRewritten) return;
      if (node.parent) this.#step(node, node.parent, path);
    }
  }

  #follow(node: SyntaxNode | undefined, path: KeyPath): void {
    if (!node) return;
    this.steps++;
    const paths = this.#seen.get(node) ?? new Set();
    const id = JSON.stringify(path);
    if (!paths.has(id)) this.#queue.push([node, path]);
    this.#seen.set(node, paths.add(id));
  }

  /** `node` is the member `key` of a container, and `path` starts at that container. */
  #followMember(node: SyntaxNode, key: string | undefined, path: KeyPath): void {
    const [first, ...rest] = path;
    if (path.length > 0 && (key === ANY || first === ANY || fold(key) === fold(first))) this.#follow(node, rest);
  }

  #step(node: SyntaxNode, parent: SyntaxNode, path: KeyPath): void {
    const { field } = node;
    const isInside = path.length > 0;
    if (PASSING.has(parent.type)) this.#follow(parent, path);
    else if (TUPLES.has(parent.type)) this.#follow(parent, [positionOf(node, parent), ...path]);
    else if (/^(?:list|set|generator_expression|(?:list|set)_comprehension)$/.test(parent.type)) {
      this.#follow(parent, [ANY, ...path]);
    } else if (parent.type === "pair") this.#follow(parent.parent, [keyAt(childIn(parent, "key")), ...path]);
    else if (parent.type === "attribute" || (parent.type === "subscript" && field === "value"))
      this.#access(parent, path);
    else if (parent.type === "argument_list") this.#pass(node, parent.parent, path);
    else if (parent.type === "keyword_argument") this.#pass(parent, parent.parent?.parent, path);
    else if (field === "arguments") this.#pass(node, parent, path);
    else if (isSplat(parent)) this.#spread(parent, path);
    else if (parent.type === "binary_operator") {
      this.use.isExtended ||= !isInside;
      if (isInside) this.#follow(parent, path);
    } else if (parent.type === "return_statement") this.#return(parent, path);
    else if (parent.type === "yield") this.#return(parent, [ANY, ...path]);
    else if (parent.type.endsWith("default_parameter")) this.#store(childIn(parent, "name"), path);
    else if (parent.type === "named_expression" || (parent.type === "assignment" && field === "right")) {
      this.#store(parent.children[0], path);
      this.#follow(parent, path);
    } else if (isInside && field === "right" && parent.type === "augmented_assignment") {
      this.#store(childIn(parent, "left"), path);
    } else if (isInside && field === "right" && parent.type.startsWith("for_")) {
      this.#store(childIn(parent, "left"), path.slice(1));
    } else if (!isInside && field === "left" && parent.type === "augmented_assignment") this.#augment(parent);
  }

  /** `skills += [skill]` changes the list in place, for every name that it has. */
  #augment(assignment: SyntaxNode): void {
    if (codeIn(assignment, "operator") === "+=") this.use.grows = true;
    else this.use.isRewritten = true;
  }

  /** The value is assigned to a target, or put into the container that an expression names. */
  #store(target: SyntaxNode | undefined, path: KeyPath): void {
    const { program } = this.names;
    if (target?.type === "identifier") {
      const variable = program.moduleOf(target).variableAt(target);
      const augmented = variable?.definitions.filter(({ parent }) => parent?.type === "augmented_assignment") ?? [];
      for (const use of variable ? [...program.usesOf(variable), ...augmented] : []) this.#follow(use, path);
    } else if (target?.type === "attribute") {
      const name = lastNameOf(target) ?? "";
      for (const use of program.attributesNamed(name)) this.#follow(use, path);
    } else if (target?.type === "subscript" && path.length <= MAX_NESTING) {
      this.#store(childIn(target, "value"), [keyOfAccess(target), ...path]);
    } else if (target && TUPLES.has(target.type)) {
      const [first, ...rest] = path;
      for (const part of path.length > 0 ? target.children : []) {
        const position = positionOf(part, target);
        if (part.type === "list_splat_pattern") this.#store(part.children[0], [ANY, ...rest]);
        else if (first === ANY || position === ANY || first === position) this.#store(part, rest);
      }
    } else this.use.isRewritten = true;
  }

  #access(access: SyntaxNode, path: KeyPath): void {
    const key = keyOfAccess(access);
    const call = callOf(access);
    const isTarget = this.names.program.isTarget(access);
    if (call) this.#callMethod(call, key ?? "", path);
    else if (childIn(access, "subscript")?.type === "slice" && !isTarget) this.#follow(access, path);
    else if (path.length > 0) this.#followMember(access, key, path);
    else if (isTarget) this.use.change(key !== ANY && /^\d/.test(key) ? ANY : key);
    else this.use.reachInto(key);
  }

  #callMethod(call: SyntaxNode, method: string, path: KeyPath): void {
    const [first, ...others] = argumentsOf(call);
    const key = first?.type === "integer" ? ANY : keyAt(first);
    if (callees.COPYING_METHODS.has(method)) this.#follow(call, path);
    else if (path.length > 0) {
      if (method === "values") this.#follow(call, [ANY, ...path.slice(1)]);
      else if (method === "items") this.#follow(call, [ANY, "1", ...path.slice(1)]);
      else if (["get", "pop", "setdefault"].includes(method)) this.#followMember(call, key, path);
    } else if (method === "get") this.use.read(key);
    else if (callees.GROWING_METHODS.has(method)) this.use.grows = true;
    else if (method === "pop" || method === "setdefault" || method === "ClearField") this.use.change(key);
    else if (method === "update") {
      const changes = [...(first?.type === "dictionary" ? first.children : first ? [first] : []), ...others];
      for (const change of changes) this.use.change(codeIn(change, "name") ?? keyAt(childIn(change, "key")));
    } else if (!callees.QUERY_METHODS.test(method)) this.use.isRewritten = true;
  }

  #spread(splat: SyntaxNode, path: KeyPath): void {
    const container = splat.parent;
    const isCall = container?.type === "argument_list";
    if (path.length === 0) {
      this.use.isExtended ||= container?.children.length !== 1;
      this.use.isParsed ||= isCall && codeIn(container.parent, "function") !== "dict";
    } else if (isCall) this.#pass(splat, container.parent, path.slice(1));
    else this.#follow(container, splat.type === "list_splat" ? [ANY, ...path.slice(1)] : path);
  }

  #return(exit: SyntaxNode, path: KeyPath): void {
    const { program } = this.names;
    const module = program.moduleOf(exit);
    const definition = module.namespaceOf(exit).node;
    const name = childIn(definition, "name");
    const variable = name && module.variableAt(name);
    const isProperty = decoratorsOf(definition).some((decorator) => decorator.endsWith("property"));
    for (const use of variable ? program.usesOf(variable) : []) this.#follow(isProperty ? use : callOf(use), path);
  }

  /** The value is an argument of a call. */
  #pass(argument: SyntaxNode, call: SyntaxNode | undefined, path: KeyPath): void {
    const callee = childIn(call, "function");
    if (!call || !callee) return;
    const keyword = argument.type === "keyword_argument" ? codeIn(argument, "name") : undefined;
    const name = lastNameOf(callee) ?? "";
    const target = this.names.targetOf(callee);
    const body =
      target?.kind === "class"
        ? this.names.memberOf({ ...target, kind: "instance", isSelf: false }, "__init__")
        : target;
    const library = target?.kind === "imported" ? target.path : "";
    this.use.isParsed ||= path.length === 0 && callees.PARSERS.has(name);

    if (body?.kind === "function") this.#enter(argument, body.node, body.skipped, path);
    else if (target?.kind === "class" || isCardClassName(library.slice(library.lastIndexOf(".") + 1))) {
      this.#follow(call, name === "SecurityScheme" && (keyword ?? "root") === "root" ? path : [keyword, ...path]);
    } else if (callees.COPIERS.has(library)) this.#follow(call, keyword === undefined ? path : [keyword, ...path]);
    else if (callees.PARSERS.has(name)) this.#follow(call, path);
    else if (callees.ITERATORS.has(library) || callees.ZIPPERS.has(library)) {
      const nesting = callees.ZIPPERS.has(library) ? [ANY, ANY] : [ANY];
      if (path.length > 0) this.#follow(call, [...nesting, ...path.slice(1)]);
    } else if (callee.type === "attribute" && ["extend", "update"].includes(name) && keyword === undefined) {
      this.use.isExtended ||= path.length === 0;
      if (path.length > 0) this.#store(childIn(callee, "object"), path);
    } else if (callee.type === "attribute" && (callees.GROWING_METHODS.has(name) || name === "setdefault")) {
      this.#store(childIn(callee, "object"), [ANY, ...path]);
    } else {
      const isReadingMethod = callee.type === "attribute" && callees.READING_METHODS.has(name);
      const isRead = isReadingMethod || callees.onlyReadsArguments(library) || callees.isServerOption(name, keyword);
      this.use.isRewritten ||= !isRead;
      this.use.isExtended ||= callees.sendsRequest(library);
    }
  }

  /** The value goes into a function of the repository. */
  #enter(argument: SyntaxNode, definition: SyntaxNode, skipped: number, path: KeyPath): void {
    const parameters = parametersOf(definition);
    const siblings = argument.parent?.children ?? [];
    this.steps += siblings.length + parameters.length;
    const isShifted =
      isSplat(argument) || (argument.type !== "keyword_argument" && siblings.some(({ type }) => type === "list_splat"));
    const receivers = isShifted
      ? parameters.slice(skipped)
      : [parameterFor(parameters, argument, skipped) ?? []].flat();
    for (const { name, kind } of receivers) {
      const isCollected = kind === "rest" || kind === "keywords";
      this.#store(name, isCollected ? [codeIn(argument, "name"), ...path] : path);
    }
  }
}

/** Makes the search for what is done with an object. Past its limits, every object counts as rewritten. */
export function laterUseFinder(names: NameResolver): (made: SyntaxNode) => LaterUse {
  let stepsLeft = MAX_STEPS_PER_FILE;
  return (made) => {
    const trace = new Trace(names);
    trace.run(made, Math.min(MAX_STEPS_PER_OBJECT, stepsLeft));
    stepsLeft -= trace.steps;
    return trace.use;
  };
}
