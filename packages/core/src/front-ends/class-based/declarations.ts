// Classes, their members and functions, once a language has found their parts in its syntax.
import { childIn, textOf, type SyntaxNode } from "../tree-sitter/syntax.ts";
import * as make from "../tree/build.ts";
import type { ClassNode, FieldNode, FunctionNode, Node, ParameterNode } from "../tree/nodes.ts";
import { newVariable, referenceTo } from "../tree/scope.ts";
import { freeName, type NameKind, type LexicalScope } from "./lexical-scope.ts";

export const nameOf = (node: SyntaxNode | undefined): string => textOf(childIn(node, "name"));

export interface WrittenParameter {
  name: SyntaxNode;
  type?: SyntaxNode;
  fallback?: SyntaxNode;
  /** `String... rest` or `params string[] rest`. */
  isRest?: boolean;
}

export interface WrittenFunction {
  parameters: WrittenParameter[];
  result?: SyntaxNode;
  /** A block, or else the expression that it returns. */
  body?: SyntaxNode;
  /** What runs before the body, as `: base(x)` does. */
  prologue?: SyntaxNode[];
  decorators?: Node[];
  isWrapped?: boolean;
}

/** Declares them in `where`. */
const lowerParameters = (parameters: WrittenParameter[], where: LexicalScope): ParameterNode[] =>
  parameters.map(({ name, type, fallback, isRest }) => ({
    kind: "parameter",
    ...make.placeOf(name),
    takes: isRest ? "items" : "one",
    type: isRest ? undefined : where.type(type),
    fallback: fallback && where.expression(fallback, name),
    variable: where.declare("value", textOf(name)),
  }));

export function lowerFunction(node: SyntaxNode, written: WrittenFunction, outer: LexicalScope): FunctionNode {
  const { result, body: code, prologue, decorators = [], isWrapped } = written;
  const where = outer.inFunction(result);
  const parameters = lowerParameters(written.parameters, where);
  const isBlock = !code || code.type === "block" || code.type === "constructor_body";
  const body = [
    ...where.statements(prologue),
    ...(isBlock
      ? where.statements(code && [code])
      : where.withEffects(() => make.returnOf(code, where.expression(code, node, result)))),
  ];
  return { kind: "function", ...make.placeOf(node), parameters, type: outer.type(result), decorators, body, isWrapped };
}

/** A member is named first and lowered later, since the code before it may use it. */
export interface WrittenMember {
  /** None for a constructor, which no name stands for. */
  kind?: NameKind;
  name: SyntaxNode;
  lower(where: LexicalScope): Pick<FieldNode, "value" | "type" | "role" | "wire">;
}

export interface WrittenClass {
  bases: SyntaxNode[];
  /** Set where another file may declare more of it. The nearest part counts as a base, and any other may use its values. */
  isPartial?: boolean;
  members: WrittenMember[];
  /** The parameters of a primary constructor, which all members see. */
  parameters?: WrittenParameter[];
  /** Initialiser blocks and the like. */
  statements?: SyntaxNode[];
}

export function lowerClass(node: SyntaxNode, written: WrittenClass, outer: LexicalScope): ClassNode {
  const [place, name, self] = [make.placeOf(node), nameOf(node), newVariable("this")];
  const bases = written.bases.flatMap((base) => outer.type(base) ?? []);
  if (written.isPartial) bases.push(freeName(name, node));
  const made: ClassNode = { kind: "class", ...place, name, self, bases, fields: [], body: [] };
  const where = outer.inClass(made);
  if (written.parameters) {
    const parameters = lowerParameters(written.parameters, where);
    const value: FunctionNode = { kind: "function", ...place, parameters, decorators: [], body: [] };
    made.fields.push({ kind: "field", ...place, name, value, role: "constructor" });
  }
  for (const member of written.members) {
    const key = textOf(member.name);
    if (member.kind) where.define(member.kind, key, (at) => make.member(at, referenceTo(self, at), key));
  }
  made.body = where.withEffects(() => {
    for (const member of written.members) {
      made.fields.push({
        kind: "field",
        ...make.placeOf(member.name),
        name: textOf(member.name),
        ...member.lower(where),
      });
    }
    const unseenUses = made.fields
      .filter(({ value }) => written.isPartial && value && value.kind !== "function" && value.kind !== "class")
      .map((field) => make.opaque(field, [make.member(field, referenceTo(self, field), field.name)]));
    return [...unseenUses, ...where.statements(written.statements)];
  });
  return made;
}

/** Names the types or the local functions of a scope, since the code before them may use them. */
export function hoist(kind: NameKind, declarations: readonly SyntaxNode[], where: LexicalScope): void {
  for (const name of new Set(declarations.map(nameOf))) {
    const variable = where.declare(kind, name);
    if (kind === "type" && !where.file.exports.has(name)) where.file.exports.set(name, variable);
  }
}

/** Binds a class or a function to its name, which may have been hoisted. */
export function bindDeclaration(kind: NameKind, node: SyntaxNode, where: LexicalScope, lower: () => Node): Node {
  const hoisted = where.lookUp(kind, nameOf(node), node);
  const variable = (hoisted?.kind === "name" ? hoisted.variable : undefined) ?? where.declare(kind, nameOf(node));
  return make.bind(node, variable, lower());
}

/** `Type name = value` in a function. */
export function bindLocal(
  name: SyntaxNode,
  value: Node | undefined,
  type: SyntaxNode | undefined,
  where: LexicalScope,
) {
  return make.bind(make.between(name, value ?? name), where.declare("value", textOf(name)), value, where.type(type));
}
