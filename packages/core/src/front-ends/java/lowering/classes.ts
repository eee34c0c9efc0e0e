import {
  lowerClass,
  lowerFunction,
  nameOf,
  type WrittenMember,
  type WrittenParameter,
} from "../../class-based/declarations.ts";
import type { LexicalScope } from "../../class-based/lexical-scope.ts";
import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { ClassNode, FieldNode, Node } from "../../tree/nodes.ts";

/** The annotations that leave a member's arguments and value as they are. */
const TRANSPARENT =
  /^(?:Override|SuppressWarnings|Deprecated|Nullable|Non[nN]ull|NotNull|Getter|Default|Json\w+|SerializedName)$/;
/** On a class whose fields configuration or generated setters may replace. */
const SETTABLE = /^(?:ConfigurationProperties|ConfigProperties|Data|Setter)$/;

export const isTypeDeclaration = ({ type }: SyntaxNode): boolean =>
  /^(?:class|interface|enum|record|annotation_type)_declaration$/.test(type);

const modifiersOf = (node: SyntaxNode) => node.children.find(({ type }) => type === "modifiers");
const annotationsOf = (node: SyntaxNode) => modifiersOf(node)?.children ?? [];
const annotationNameOf = (node: SyntaxNode) => nameOf(node).replace(/.*\./, "");
const isManaged = (node: SyntaxNode) => annotationsOf(node).some((each) => !TRANSPARENT.test(annotationNameOf(each)));

function lowerAnnotation(node: SyntaxNode, where: LexicalScope): Node {
  const items = (childIn(node, "arguments")?.children ?? []).map((item) => childIn(item, "value") ?? item);
  return make.call(node, where.qualifier("type", annotationNameOf(node), node), where.expressions(items));
}

/** `@JsonProperty("name")` and the like. */
function wireOf(node: SyntaxNode): FieldNode["wire"] {
  for (const annotation of annotationsOf(node)) {
    const [name, [first]] = [annotationNameOf(annotation), childIn(annotation, "arguments")?.children ?? []];
    if (name === "JsonIgnore") return { name: null };
    const isRenaming = /^(?:Jsonb?Property|SerializedName)$/.test(name) && first?.type === "string_literal";
    if (isRenaming) return { name: textOf(first).slice(1, -1) };
  }
  return undefined;
}

/** Those of a method or of a lambda. */
export function parametersOf(node: SyntaxNode): WrittenParameter[] {
  const list = childIn(node, "parameters");
  return (list?.type === "identifier" ? [list] : (list?.children ?? [])).map((parameter) => {
    const isRest = parameter.type === "spread_parameter";
    const name = childIn(isRest ? parameter.children.at(-1) : parameter, "name") ?? parameter;
    return { name, type: childIn(parameter, "type"), isRest };
  });
}

function lowerMethod(node: SyntaxNode, where: LexicalScope): Node | undefined {
  const body = childIn(node, "body");
  const decorators = annotationsOf(node).map((each) => lowerAnnotation(each, where));
  // Such a method is there to be overridden.
  const isWrapped = isManaged(node) || /\b(?:protected|default)\b/.test(textOf(modifiersOf(node)));
  const written = { parameters: parametersOf(node), result: childIn(node, "type"), body, decorators, isWrapped };
  return body && lowerFunction(node, written, where);
}

function fieldsOf(node: SyntaxNode, declarators: SyntaxNode[], owner: SyntaxNode): WrittenMember[] {
  const isSettable = annotationsOf(owner).some((each) => SETTABLE.test(annotationNameOf(each)));
  const isFinal = node.type === "constant_declaration" || /\bfinal\b/.test(textOf(modifiersOf(node)));
  const role = isFinal ? "constant" : isSettable || isManaged(node) ? "setting" : undefined;
  return declarators.map((declarator) => ({
    kind: "value",
    name: childIn(declarator, "name") ?? declarator,
    lower(where) {
      const written = childIn(declarator, "value");
      const [value, type] = [written && where.expression(written, node), where.type(childIn(node, "type"))];
      return { value, type, role, wire: wireOf(node) };
    },
  }));
}

function membersOf(node: SyntaxNode, owner: SyntaxNode): WrittenMember[] {
  const name = childIn(node, "name") ?? node;
  if (isTypeDeclaration(node))
    return [{ kind: "type", name, lower: (where) => ({ value: lowerJavaClass(node, where) }) }];
  switch (node.type) {
    case "field_declaration":
    case "constant_declaration":
    case "local_variable_declaration":
      return fieldsOf(node, childrenIn(node, "declarator"), owner);
    case "formal_parameter":
      return fieldsOf(node, [node], owner);
    case "enum_constant": {
      const items = childIn(node, "arguments")?.children;
      return [{ kind: "value", name, lower: (where) => ({ value: make.opaque(node, where.expressions(items)) }) }];
    }
    case "method_declaration":
      return [{ kind: "method", name, lower: (where) => ({ value: lowerMethod(node, where) }) }];
    case "constructor_declaration":
      return [{ name, lower: (where) => ({ value: lowerMethod(node, where), role: "constructor" }) }];
    default:
      return [];
  }
}

const bodyOf = (node: SyntaxNode): SyntaxNode[] =>
  (node.children.find(({ type }) => type.endsWith("_body"))?.children ?? []).flatMap((child) =>
    child.type === "enum_body_declarations" ? child.children : child,
  );

/** A declaration of a type, or the `new` of an anonymous class. */
export function lowerJavaClass(node: SyntaxNode, where: LexicalScope, body = bodyOf(node)): ClassNode {
  const bases = node.children.flatMap((child) => {
    if (child.field === "type") return child;
    const isBase = /^(?:superclass|super_interfaces|extends_interfaces)$/.test(child.type);
    return isBase ? child.children.flatMap((each) => (each.type === "type_list" ? each.children : each)) : [];
  });
  // The components of a record are its first fields, in the order of its constructor.
  const members = [...(childIn(node, "parameters")?.children ?? []), ...body].flatMap((each) => membersOf(each, node));
  const statements = body.filter(({ type }) => type === "block" || type === "static_initializer");
  return lowerClass(node, { bases, members, statements }, where);
}
