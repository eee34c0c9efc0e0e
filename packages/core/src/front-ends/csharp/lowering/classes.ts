import {
  lowerClass,
  lowerFunction,
  nameOf,
  type WrittenMember,
  type WrittenParameter,
} from "../../class-based/declarations.ts";
import type { LexicalScope } from "../../class-based/lexical-scope.ts";
import { childIn, childrenOfType, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { ClassNode, FieldNode, Node } from "../../tree/nodes.ts";

export const isTypeDeclaration = ({ type }: SyntaxNode): boolean =>
  /^(?:class|interface|struct|record|enum)_declaration$/.test(type);

const hasModifier = (node: SyntaxNode, name: string) =>
  childrenOfType(node, "modifier").some((each) => textOf(each) === name);
const attributesOf = (node: SyntaxNode) =>
  childrenOfType(node, "attribute_list").flatMap((list) => childrenOfType(list, "attribute"));
const attributeArgumentsOf = (attribute: SyntaxNode) =>
  childrenOfType(attribute, "attribute_argument_list").flatMap(({ children }) =>
    children.flatMap((each) => each.children.slice(-1)),
  );

/** The declarations in every branch of an `#if`. */
export function withoutConditions(nodes: readonly SyntaxNode[]): SyntaxNode[] {
  const all = [...nodes];
  const isCondition = ({ type }: SyntaxNode) => type.startsWith("preproc_");
  for (const node of all) if (isCondition(node)) for (const child of node.children) all.push(child);
  return all.filter((node) => !isCondition(node));
}

/** The `a = 1` and the `b` of `int a = 1, b`. */
export const declaratorsOf = (declaration: SyntaxNode | undefined): { name: SyntaxNode; value?: SyntaxNode }[] =>
  childrenOfType(declaration, "variable_declarator").flatMap(({ children: [name, value] }) =>
    name ? { name, value } : [],
  );

/** The grammar puts the type and the name of a `params` parameter directly into the list. */
export function parametersIn(list: SyntaxNode | undefined): WrittenParameter[] {
  if (list?.type === "implicit_parameter") return [{ name: list }];
  return (list?.children ?? []).flatMap((child): WrittenParameter[] => {
    if (child.field === "name") return [{ name: child, isRest: true }];
    const [name, last] = [childIn(child, "name"), child.children.at(-1)];
    if (child.type !== "parameter" || !name) return [];
    return [{ name, type: childIn(child, "type"), fallback: last === name ? undefined : last }];
  });
}

const codeOf = (body: SyntaxNode | undefined) => (body?.type === "arrow_expression_clause" ? body.children[0] : body);

/** Also a constructor or a local function. None for one without a body. */
export function lowerMethod(node: SyntaxNode, where: LexicalScope): Node | undefined {
  const body = codeOf(childIn(node, "body"));
  const decorators = attributesOf(node).map((each) =>
    make.call(each, where.qualifier("type", nameOf(each), each), where.expressions(attributeArgumentsOf(each))),
  );
  const written = {
    parameters: parametersIn(childIn(node, "parameters")),
    result: childIn(node, "returns") ?? childIn(node, "type"),
    prologue: childrenOfType(node, "constructor_initializer"),
    isWrapped: decorators.length > 0 || hasModifier(node, "virtual"),
  };
  return body && lowerFunction(node, { ...written, body, decorators }, where);
}

/** `[JsonPropertyName("name")]` and the like. */
function wireOf(node: SyntaxNode): FieldNode["wire"] {
  for (const attribute of attributesOf(node)) {
    const [name, [first]] = [nameOf(attribute), attributeArgumentsOf(attribute)];
    if (name === "JsonIgnore" && !first) return { name: null };
    if (/^JsonProperty(?:Name)?$/.test(name) && first?.type === "string_literal")
      return { name: textOf(first).slice(1, -1) };
  }
  return undefined;
}

function lowerProperty(node: SyntaxNode, where: LexicalScope): ReturnType<WrittenMember["lower"]> {
  const [result, written, accessors = []] = [
    childIn(node, "type"),
    childIn(node, "value"),
    childIn(node, "accessors")?.children,
  ];
  const getter = accessors.find((each) => /^(?:\w+\s+)*get\b/.test(textOf(each)));
  const body = codeOf(written?.type === "arrow_expression_clause" ? written : childIn(getter, "body"));
  const [type, wire] = [where.type(result), wireOf(node)];
  if (body) return { type, wire, role: "getter", value: lowerFunction(node, { parameters: [], result, body }, where) };
  // Configuration is bound to the properties that it can set.
  const isSetting = accessors.length > 1 && !hasModifier(node, "static");
  return {
    type,
    wire,
    role: isSetting ? "setting" : undefined,
    value: written && where.expression(written, node, result),
  };
}

function membersOf(node: SyntaxNode): WrittenMember[] {
  const name = childIn(node, "name") ?? node;
  if (isTypeDeclaration(node))
    return [{ kind: "type", name, lower: (where) => ({ value: lowerCsharpClass(node, where) }) }];
  switch (node.type) {
    case "field_declaration": {
      const [declaration] = childrenOfType(node, "variable_declaration");
      const type = childIn(declaration, "type");
      return declaratorsOf(declaration).map(({ name, value }) => ({
        kind: "value",
        name,
        lower: (where) => ({
          value: value && where.expression(value, node, type),
          type: where.type(type),
          role: hasModifier(node, "const") ? "constant" : undefined,
          wire: wireOf(node),
        }),
      }));
    }
    case "property_declaration":
      return [{ kind: "value", name, lower: (where) => lowerProperty(node, where) }];
    case "parameter":
      return [
        { kind: "value", name, lower: (where) => ({ type: where.type(childIn(node, "type")), wire: wireOf(node) }) },
      ];
    case "method_declaration":
      return [{ kind: "method", name, lower: (where) => ({ value: lowerMethod(node, where) }) }];
    case "constructor_declaration":
      return [{ name, lower: (where) => ({ value: lowerMethod(node, where), role: "constructor" }) }];
    default:
      return [];
  }
}

export function lowerCsharpClass(node: SyntaxNode, where: LexicalScope): ClassNode {
  const [primary] = childrenOfType(node, "parameter_list");
  const inherited = childrenOfType(node, "base_list")
    .flatMap(({ children }) => children)
    .flatMap((base) => (base.type === "primary_constructor_base_type" ? base.children : base));
  // The parameters of a record are its first properties.
  const isRecord = node.type === "record_declaration";
  const body = withoutConditions(childIn(node, "body")?.children ?? []);
  const written = {
    bases: inherited,
    isPartial: hasModifier(node, "partial"),
    members: [...(isRecord ? childrenOfType(primary, "parameter") : []), ...body].flatMap(membersOf),
    parameters: primary && !isRecord ? parametersIn(primary) : undefined,
    statements: inherited.filter(({ type }) => type === "argument_list"),
  };
  return lowerClass(node, written, where);
}
