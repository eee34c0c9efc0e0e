import type * as t from "@babel/types";
import type { Module, Site } from "./module.ts";
import type { Imported, Modules } from "./modules.ts";
import { returnsArgument } from "./packages.ts";
import {
  isAccess,
  isCall,
  isClass,
  isField,
  isFunction,
  isMethod,
  isPrivate,
  nameOf,
  unwrap,
} from "../syntax/nodes.ts";

export type Definition = Imported | ({ kind: "instance" } & Site<t.Class>);

const MAX_STEPS = 48;

const code = (module: Module, node: t.Node | null | undefined): Definition | undefined =>
  node ? { kind: "code", module, node } : undefined;

/** The one value that a class gives a member, where neither a subclass nor other code is likely to replace it. */
function classMember({ module, node }: Site<t.Class>, name: string, isStatic: boolean): t.Node | null | undefined {
  const member = node.body.body
    .filter((each) => isField(each) || isMethod(each))
    .find((each) => nameOf(each) === name && each.static === isStatic);
  if (!member) return undefined;
  const isForSubclasses =
    ("abstract" in node && node.abstract === true) ||
    ("accessibility" in member && member.accessibility === "protected");
  if (isForSubclasses && !isPrivate(member)) return undefined;
  if (isMethod(member)) return member.kind === "method" ? member : undefined;
  if (!isStatic && !isPrivate(member) && !member.readonly && !isFunction(member.value ?? undefined)) return undefined;

  const [write, secondWrite] = module.accessesOf(name).filter((access) => module.isWritten(access));
  if (!write) return member.value;
  const assignment = module.parentOf(write);
  const method = module.enclosing(write, isFunction);
  const isInitial =
    write.object.type === "ThisExpression" && method === constructorOf(node) && !member.value && !secondWrite;
  return isInitial && assignment?.type === "AssignmentExpression" && assignment.operator === "="
    ? assignment.right
    : undefined;
}

export const constructorOf = ({ body }: t.Class): t.ClassMethod | undefined =>
  body.body.filter((member) => member.type === "ClassMethod").find(({ kind }) => kind === "constructor");

function thisAt({ module, node }: Site): Definition | undefined {
  const hasOwnThis = (outer: t.Node): outer is t.Node =>
    isField(outer) || (isFunction(outer) && outer.type !== "ArrowFunctionExpression");
  const member = module.enclosing(node, hasOwnThis);
  const owner = (isField(member) || isMethod(member)) && module.enclosing(member, isClass);
  if (!owner) return undefined;
  return member.static ? code(module, owner) : { kind: "instance", module, node: owner };
}

/** Tells which function, class, module or package an expression stands for. It evaluates no data. */
export class Definitions {
  #stepsLeft = 0;

  constructor(private readonly modules: Modules) {}

  /** Follows names to their end. */
  of(site: Site): Definition | undefined {
    this.#stepsLeft = MAX_STEPS;
    return this.#follow(site);
  }

  /** The member of a module, a class, an enum or a package. The member of an object is data, and gives none. */
  memberOf(owner: Site, name: string): Definition | undefined {
    return this.#member(this.of(owner), name);
  }

  #follow({ module, node }: Site): Definition | undefined {
    if (this.#stepsLeft-- <= 0) return undefined;
    const inner = unwrap(node);
    const next = this.#step(module, inner);
    return next?.kind === "code" && next.node !== inner ? this.#follow(next) : next;
  }

  #step(module: Module, node: t.Node): Definition | undefined {
    const imported = module.links.imports.get(node);
    if (imported) return this.modules.resolve(module, imported);
    if (node.type === "Identifier") return this.#name(module, node);
    if (node.type === "ThisExpression") return thisAt({ module, node });
    if (node.type === "AwaitExpression") return code(module, node.argument);
    if (node.type === "Super") return code(module, module.enclosing(node, isClass)?.superClass);
    if (isAccess(node)) return this.#callable({ module, node: node.object }, nameOf(node));
    if (node.type === "ConditionalExpression") {
      const [first, second] = [node.consequent, node.alternate].map((branch) => this.#follow({ module, node: branch }));
      return first?.kind === "instance" && second?.kind === "instance" && first.node === second.node
        ? first
        : undefined;
    }
    if (!isCall(node)) return code(module, node);

    const callee = this.#follow({ module, node: node.callee });
    if (callee?.kind === "external") {
      return returnsArgument(callee) ? code(module, node.arguments[0]) : { ...callee, names: [...callee.names, "()"] };
    }
    return callee?.kind === "code" && isClass(callee.node)
      ? { kind: "instance", module: callee.module, node: callee.node }
      : undefined;
  }

  #name(module: Module, node: t.Identifier): Definition | undefined {
    const binding = module.bindingOf(node);
    if (!binding) return { kind: "external", source: undefined, names: [node.name] };
    const declaration = module.onlyDeclarationOf(binding);
    if (declaration !== node) return code(module, declaration);
    const parent = module.parentOf(node);
    if (parent?.type === "VariableDeclarator") return code(module, parent.init);
    if (parent?.type !== "ObjectProperty")
      return parent && "id" in parent && parent.id === node ? code(module, parent) : undefined;

    const pattern = module.parentOf(parent);
    const declarator = pattern && module.parentOf(pattern);
    const owner = declarator?.type === "VariableDeclarator" ? declarator.init : undefined;
    return owner ? this.#callable({ module, node: owner }, nameOf(parent)) : undefined;
  }

  /** Like `memberOf`, but it also finds the functions that an object holds. */
  #callable(site: Site, name: string | undefined): Definition | undefined {
    if (name === undefined) return undefined;
    const owner = this.#follow(site);
    if (owner?.kind !== "code" || owner.node.type !== "ObjectExpression") return this.#member(owner, name);
    const property = owner.node.properties.findLast((each) => nameOf(each) === name);
    const found = property && this.#follow({ ...owner, node: "value" in property ? property.value : property });
    return found?.kind === "code" && isFunction(found.node) ? found : undefined;
  }

  #member(owner: Definition | undefined, name: string): Definition | undefined {
    if (!owner) return undefined;
    if (owner.kind === "external") return { ...owner, names: [...owner.names, name] };
    if (owner.kind === "module") return this.modules.exportOf(owner.module, name);
    const { module, node } = owner;
    if (isClass(node)) return code(module, classMember({ module, node }, name, owner.kind === "code"));
    if (node.type !== "TSEnumDeclaration") return undefined;
    return code(module, node.members.find(({ id }) => nameOf(id) === name)?.initializer);
  }
}
