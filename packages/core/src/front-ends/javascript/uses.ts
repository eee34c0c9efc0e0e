// Follows a list or an object from where it is written to each place that uses it, to learn what may change it.
import type * as t from "@babel/types";
import { memoize } from "../../util/memoize.ts";
import { constructorOf, type Definitions } from "./definitions.ts";
import { commonJsExportAt, WHOLE } from "./links.ts";
import type { Module, Site } from "./module.ts";
import type { Modules } from "./modules.ts";
import { globalName, isSdk, readingBy, returnsArgument, type External } from "./packages.ts";
import {
  isAccess,
  isCall,
  isClass,
  isField,
  isFunction,
  isMethod,
  isPrivate,
  isWrapper,
  nameOf,
  unwrap,
  type Access,
  type Call,
} from "./syntax.ts";

/** The step to any entry of a list, or to a computed key. */
export const ANY = 0;
/** The step to what a function returns. */
export const RESULT = 1;

/** The way from an expression to the followed value. From `{ cards: [card] }` to `card`, it is `["cards", ANY]`. */
export type Path = readonly (string | typeof ANY | typeof RESULT)[];

export interface Holder extends Site {
  path: Path;
}

export interface Uses {
  /** The expressions, patterns and functions that hold the value, the nearest first. */
  holders: Holder[];
  /** Each `value.key = …` and `delete value.key`. */
  writes: Site<Access>[];
  /** The functions of the SDK that are given the value itself. */
  sdkCallees: External[];
  /** The objects, patterns and calls that make a copy of it. */
  copies: t.Node[];
  /** Set where entries are appended. */
  grows?: boolean;
  /** Set where code that cannot be seen or understood may change it in any way. */
  escapes?: boolean;
  /** Set where other files can reach it by a name of its own. */
  isPublic?: boolean;
  isServed?: boolean;
  isLogged?: boolean;
  /** Set where a function of the repository is given it. */
  isArgument?: boolean;
}

const MAX_PATH = 16;
/** For all the values of one linted file together. */
const MAX_VISITS = 400_000;

const APPENDING = /^(?:push|unshift)$/;
const REARRANGING = /^(?:pop|shift|splice|sort|reverse|fill|copyWithin)$/;
const STORING = /^(?:push|unshift|add|set|concat)$/;
const GIVING_AN_ENTRY = /^(?:at|find|findLast|get|pop|shift|reduce)$/;
const GIVING_ENTRIES = /^(?:concat|filter|flat|reverse|slice|sort|splice|toReversed|toSorted|values)$/;
const CALLING_BACK = /^(?:every|filter|find|findIndex|findLast|flatMap|forEach|map|reduce|some|sort|toSorted)$/;

const leadsTo = ([step]: Path, key: string | undefined): boolean =>
  step === ANY ? key !== "length" : typeof step === "string" && (key === undefined || key === step);

interface Surroundings {
  modules: Modules;
  definitions: Definitions;
  visitsLeft: number;
}

class Tracer {
  readonly uses: Uses = { holders: [], writes: [], sdkCallees: [], copies: [] };
  readonly #seen = new Map<t.Node, Set<string>>();
  readonly #pending: (() => void)[] = [];

  constructor(
    private readonly literal: Site,
    private readonly around: Surroundings,
  ) {
    this.#hold({ ...literal, path: [] });
    // The list grows on the way.
    for (const visit of this.#pending) visit();
  }

  #enqueue(holder: Holder, role: "used" | "assigned", visit: () => void): void {
    if (holder.path.length > MAX_PATH || this.around.visitsLeft-- <= 0) {
      this.uses.escapes = true;
      return;
    }
    const paths = this.#seen.get(holder.node) ?? new Set();
    const key = JSON.stringify([role, holder.path]);
    if (paths.has(key)) return;
    this.#seen.set(holder.node, paths.add(key));
    this.uses.holders.push(holder);
    this.#pending.push(visit);
  }

  /** Notes an expression that holds the value. */
  #hold(holder: Holder): void {
    this.#enqueue(holder, "used", () => {
      this.#export(holder);
      this.#use(holder);
    });
  }

  /** Notes a name, a pattern or an access that is assigned something that holds the value. */
  #assign(target: Holder): void {
    this.#enqueue(target, "assigned", () => {
      this.#bind(target);
    });
  }

  #use(holder: Holder): void {
    const { module, node, path } = holder;
    const parent = module.parentOf(node);
    const hold = (outer: t.Node | undefined, within = path) => {
      if (outer) this.#hold({ module, node: outer, path: within });
    };

    if (node.type === "FunctionDeclaration" && node.id) this.#assign({ module, node: node.id, path });
    else if (node.type === "ObjectMethod")
      hold(parent, [nameOf(node) ?? ANY, ...(node.kind === "get" ? path.slice(1) : path)]);
    else if (isMethod(node) || isField(node)) this.#holdInClass(holder);
    else if (isAccess(parent) && parent.object === node) this.#access({ module, node: parent }, path);
    else if (isCall(parent) && parent.callee !== node) this.#pass({ module, node: parent }, node, path);
    else if (isCall(parent) && path[0] === RESULT) hold(parent, path.slice(1));
    else if (isWrapper(parent) || (isField(parent) && parent.value === node)) hold(parent);
    else if (parent) this.#useIn(parent, holder, hold);
  }

  #useIn(parent: t.Node, { module, node, path }: Holder, hold: (outer: t.Node | undefined, path?: Path) => void): void {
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
        if (parent.init === node) this.#assign({ module, node: parent.id, path });
        break;
      case "AssignmentExpression":
      case "AssignmentPattern":
        if (parent.right !== node) break;
        this.#assign({ module, node: parent.left, path });
        if (parent.type === "AssignmentExpression") hold(parent);
        break;
      case "ForOfStatement":
        if (parent.right === node && path[0] === ANY) this.#assign({ module, node: parent.left, path: path.slice(1) });
        break;
      case "ObjectProperty":
        if (parent.value === node && outer?.type === "ObjectExpression") hold(outer, [nameOf(parent) ?? ANY, ...path]);
        break;
      case "ArrayExpression":
        hold(parent, [ANY, ...path]);
        break;
      case "SpreadElement":
        if (path.length === 0) this.uses.copies.push(outer ?? parent);
        else if (isCall(outer)) this.#pass({ module, node: outer }, parent, path.slice(1));
        else hold(outer);
        break;
      case "ArrowFunctionExpression":
      case "ReturnStatement":
        hold(module.enclosing(node, isFunction), [RESULT, ...path]);
        break;
      case "YieldExpression":
        this.uses.escapes = true;
        break;
    }
  }

  #bind({ module, node, path }: Holder): void {
    const assign = (inner: t.Node | null, within = path) => {
      if (inner) this.#assign({ module, node: inner, path: within });
    };
    switch (node.type) {
      case "Identifier":
        this.#bindName({ module, node, path });
        break;
      case "VariableDeclaration":
        for (const { id } of node.declarations) assign(id);
        break;
      case "AssignmentPattern":
        assign(node.left);
        break;
      case "TSParameterProperty":
        assign(node.parameter);
        this.#holdByKey(module, nameOf("left" in node.parameter ? node.parameter.left : node.parameter), path);
        break;
      case "ObjectPattern":
      case "ArrayPattern":
        for (const part of node.type === "ObjectPattern" ? node.properties : node.elements) {
          if (part?.type === "RestElement" && path.length === 0) this.uses.copies.push(node);
          else if (part?.type === "RestElement") assign(part.argument);
          else if (part?.type !== "ObjectProperty") assign(path[0] === ANY ? part : null, path.slice(1));
          else if (leadsTo(path, nameOf(part))) assign(part.value, path.slice(1));
        }
        break;
      default:
        if (isWrapper(node)) assign(node.expression);
        else if (isAccess(node)) this.#store({ module, node }, path);
        else this.uses.escapes = true;
    }
  }

  #bindName({ module, node, path }: Holder): void {
    const binding = module.bindingOf(node);
    if (!binding) this.uses.escapes = true;
    for (const name of binding?.declarations ?? []) {
      if (name !== node) this.uses.holders.push({ module, node: name, path });
      this.#export({ module, node: name, path });
    }
    for (const name of binding?.references ?? []) this.#hold({ module, node: name, path });
  }

  #store({ module, node }: Site<Access>, path: Path): void {
    const key = nameOf(node);
    if (commonJsExportAt(node) !== undefined) return;
    // Koa serves what is assigned to `ctx.body`.
    if (key === "body") this.uses.isServed = true;
    else if (node.object.type === "ThisExpression") this.#holdByKey(module, key, path);
    else this.#assign({ module, node: node.object, path: [key ?? ANY, ...path] });
  }

  #holdInClass({ module, node, path }: Holder): void {
    const within = isMethod(node) && node.kind === "get" ? path.slice(1) : path;
    if (!isPrivate(node) && within.every((step) => step === RESULT)) this.uses.isPublic = true;
    this.#holdByKey(module, nameOf(node), within);
  }

  /** Any `x.key` may be the member of a class, since the type of `x` is not known. */
  #holdByKey(module: Module, key: string | undefined, path: Path): void {
    if (key === undefined) this.uses.escapes = true;
    else for (const node of module.accessesOf(key)) this.#hold({ module, node, path });
  }

  #export({ module, node, path }: Holder): void {
    for (const exportName of module.exportNamesOf(node)) {
      const inModule = exportName === WHOLE ? path : [exportName, ...path];
      if (inModule.length <= 1) this.uses.isPublic = true;
      for (const { name, ...site } of this.around.modules.importsOf(module)) {
        const isWhole = name === WHOLE || (name === "default" && exportName === WHOLE);
        if (!isWhole && inModule[0] !== name) continue;
        const holder = { ...site, path: isWhole ? inModule : inModule.slice(1) };
        if (site.node.type === "Identifier") this.#assign(holder);
        else this.#hold(holder);
      }
    }
  }

  #access(site: Site<Access>, path: Path): void {
    const { module, node } = site;
    const key = nameOf(node);
    const wrapped = module.wrapped(node);
    const parent = module.parentOf(wrapped);
    if (isCall(parent) && parent.callee === wrapped && path[0] !== key) {
      this.#callMethod({ module, node: parent }, key ?? "", path);
    } else if (path.length > 0) {
      if (leadsTo(path, key) && !module.isWritten(node)) this.#hold({ module, node, path: path.slice(1) });
    } else if (module.isWritten(node)) {
      if (key !== undefined && this.literal.node.type === "ObjectExpression") this.uses.writes.push(site);
      else this.uses.escapes = true;
    }
  }

  #callMethod(call: Site<Call>, name: string, path: Path): void {
    const [step, ...rest] = path;
    const [first] = call.node.arguments;
    const callback = first && { module: call.module, node: first };
    if (name === "then" && callback) this.#call(callback, 0, path);
    else if (step === undefined && APPENDING.test(name)) this.uses.grows = true;
    else if (step === undefined && REARRANGING.test(name)) this.uses.escapes = true;
    // An object's method can reach its other members through `this`.
    else if (typeof step === "string") this.#holdByKey(call.module, step, rest);
    else if (step === ANY) {
      if (callback && CALLING_BACK.test(name)) this.#call(callback, name === "reduce" ? 1 : 0, rest);
      if (GIVING_AN_ENTRY.test(name)) this.#hold({ ...call, path: rest });
      if (GIVING_ENTRIES.test(name)) this.#hold({ ...call, path });
      if (name === "entries") this.#hold({ ...call, path: [ANY, ...path] });
    }
  }

  #pass(call: Site<Call>, argument: t.Node, path: Path): void {
    const { module, node } = call;
    const callee = unwrap(node.callee);
    const position = node.arguments.findIndex((each) => each === argument);
    if (position < 0) return;
    const definition = this.around.definitions.of({ module, node: callee });
    if (definition?.kind === "external" && this.#passToBuiltin(call, definition, position, path)) return;

    const method = isAccess(callee) && definition?.kind !== "code" ? (nameOf(callee) ?? "") : "";
    if (isAccess(callee) && STORING.test(method)) {
      const isJoined = method === "concat";
      if (!isJoined) this.#assign({ module, node: callee.object, path: [ANY, ...path] });
      else if (path.length > 0 || this.literal.node.type !== "ArrayExpression")
        this.#hold({ ...call, path: path[0] === ANY ? path : [ANY, ...path] });
    } else if (path[0] === RESULT && /^(?:map|flatMap|then)$/.test(method)) {
      this.#hold({ ...call, path: method === "then" ? path.slice(1) : [ANY, ...path.slice(1)] });
    } else if (method !== "includes" && method !== "indexOf") {
      const followsSpread = node.arguments.slice(0, position + 1).some(({ type }) => type === "SpreadElement");
      this.#call({ module, node: callee }, followsSpread ? undefined : position, path);
    }
  }

  /** Whether the callee is a builtin whose result, or whose first argument, then holds the value. */
  #passToBuiltin(call: Site<Call>, callee: External, position: number, path: Path): boolean {
    const name = globalName(callee);
    const [first] = call.node.arguments;
    if (returnsArgument(callee)) this.#hold({ ...call, path });
    else if (name === "structuredClone") this.uses.copies.push(call.node);
    else if (name === "Object.assign" && first) {
      if (path.length === 0 && position === 0) this.uses.escapes = true;
      else if (path.length === 0) this.uses.copies.push(call.node);
      else if (position > 0 && first.type !== "ObjectExpression")
        this.#assign({ module: call.module, node: first, path });
      if (path.length > 0) this.#hold({ ...call, path });
    } else if (name === "Object.values" || name === "Array.from" || name === "Object.entries") {
      const entry: Path = name === "Object.entries" ? [ANY, ANY] : [ANY];
      if (path.length > 0) this.#hold({ ...call, path: [...entry, ...path.slice(1)] });
    } else return false;
    return true;
  }

  /** Follows the value into a function. Without a position, it may be any of the arguments. */
  #call(callee: Site, position: number | undefined, path: Path): void {
    const definition = this.around.definitions.of(callee);
    const target = definition?.kind === "code" ? definition : undefined;
    const body = isClass(target?.node) ? constructorOf(target.node) : target?.node;
    if (target && isFunction(body) && position !== undefined) {
      const parameters = body.params.filter((parameter) => nameOf(parameter) !== "this");
      const node = parameters.find(({ type }, index) => index === position || type === "RestElement");
      if (node?.type === "RestElement") this.#assign({ ...target, node: node.argument, path: [ANY, ...path] });
      else if (node) this.#assign({ ...target, node, path });
      this.uses.isArgument = true;
      return;
    }

    const external = definition?.kind === "external" ? definition : undefined;
    const isToSdk = external !== undefined && isSdk(external.source);
    const reading = isToSdk ? "serves" : readingBy(external, nameOf(callee.node));
    if (isToSdk) this.uses.sdkCallees.push(external);
    if (reading === "serves") this.uses.isServed = true;
    if (reading === "logs") this.uses.isLogged = true;
    // What a handler returns is served as it is.
    if (!reading && !path.includes(RESULT)) this.uses.escapes = true;
  }
}

/** Gives the uses of a list or an object, in the modules that are open. */
export function usesFinder(modules: Modules, definitions: Definitions): (literal: Site) => Uses {
  const around = { modules, definitions, visitsLeft: MAX_VISITS };
  const finderIn = memoize((module: Module) => memoize((node: t.Node) => new Tracer({ module, node }, around).uses));
  return ({ module, node }) => finderIn(module)(node);
}
