// Questions about Babel's tree. @babel/types has most of them too, but takes longer to load than the parser.
import type * as t from "@babel/types";
import type { Range } from "../../../json/range.ts";

export type Call = t.CallExpression | t.OptionalCallExpression | t.NewExpression;
export type Access = t.MemberExpression | t.OptionalMemberExpression;
type Wrapper =
  t.ParenthesizedExpression | t.TSAsExpression | t.TSSatisfiesExpression | t.TSTypeAssertion | t.TSNonNullExpression;

const isOneOf =
  <T extends t.Node>(...types: T["type"][]) =>
  (node: t.Node | undefined): node is T =>
    node !== undefined && types.includes(node.type);

export const isCall = isOneOf<Call>("CallExpression", "OptionalCallExpression", "NewExpression");
export const isAccess = isOneOf<Access>("MemberExpression", "OptionalMemberExpression");
export const isClass = isOneOf<t.Class>("ClassDeclaration", "ClassExpression");
export const isField = isOneOf<t.ClassProperty | t.ClassPrivateProperty>("ClassProperty", "ClassPrivateProperty");
export const isMethod = isOneOf<t.ClassMethod | t.ClassPrivateMethod>("ClassMethod", "ClassPrivateMethod");
export const isFunction = isOneOf<t.Function>(
  "FunctionDeclaration",
  "FunctionExpression",
  "ArrowFunctionExpression",
  "ObjectMethod",
  "ClassMethod",
  "ClassPrivateMethod",
);

/** Syntax around an expression that leaves its value as it is. */
export const isWrapper = isOneOf<Wrapper>(
  "ParenthesizedExpression",
  "TSAsExpression",
  "TSSatisfiesExpression",
  "TSTypeAssertion",
  "TSNonNullExpression",
);

export function unwrap(node: t.Node): t.Node {
  let inner = node;
  while (isWrapper(inner)) inner = inner.expression;
  return inner;
}

export const spanOf = ({ start, end }: t.Node | t.Comment): Range => [start ?? 0, end ?? 0];

function staticName(key: t.Node, isComputed = false): string | undefined {
  if (key.type === "StringLiteral" || key.type === "NumericLiteral") return String(key.value);
  if (key.type === "PrivateName") return `#${key.id.name}`;
  return key.type === "Identifier" && !isComputed ? key.name : undefined;
}

/** The name that a property, a method, an access or an identifier has. None for a computed one. */
export function nameOf(node: t.Node): string | undefined {
  if (isAccess(node)) return staticName(node.property, node.computed);
  return "key" in node ? staticName(node.key, "computed" in node && node.computed) : staticName(node);
}

const isNode = (value: unknown): value is t.Node => typeof value === "object" && value !== null && "type" in value;

/** The parts of a node that hold no code that runs. */
const INERT_PARTS = new Set([
  ...["leadingComments", "innerComments", "trailingComments"],
  ...["typeAnnotation", "returnType", "typeParameters", "typeArguments", "superTypeParameters", "implements"],
]);

export function childrenOf(node: t.Node, skipped?: ReadonlySet<string>): t.Node[] {
  const children: t.Node[] = [];
  const parts: [string, unknown][] = Object.entries(node);
  for (const [name, part] of parts) {
    if (typeof part !== "object" || skipped?.has(name)) continue;
    if (isNode(part)) children.push(part);
    else if (Array.isArray(part)) for (const item of part) if (isNode(item)) children.push(item);
  }
  return children;
}

export const codeIn = (node: t.Node): t.Node[] =>
  node.type === "TSInterfaceDeclaration" ? [] : childrenOf(node, INERT_PARTS);

/** The names that a pattern such as `{ a, b: [c] }` binds. */
export function namesBoundBy(pattern: t.Node | null | undefined): t.Identifier[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesBoundBy);
    case "ObjectProperty":
      return namesBoundBy(pattern.value);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesBoundBy);
    case "AssignmentPattern":
      return namesBoundBy(pattern.left);
    case "RestElement":
      return namesBoundBy(pattern.argument);
    case "TSParameterProperty":
      return namesBoundBy(pattern.parameter);
    default:
      return [];
  }
}

export const isPrivate = (member: t.Node): boolean =>
  nameOf(member)?.startsWith("#") === true || ("accessibility" in member && member.accessibility === "private");
