import { LINE_END } from "../../../json/range.ts";
import { lowerBranch, lowerCommonExpression, lowerNumber, lowerStep } from "../../class-based/common-syntax.ts";
import { bindLocal, lowerFunction } from "../../class-based/declarations.ts";
import { decodeEscapes } from "../../class-based/escapes.ts";
import type { LexicalScope } from "../../class-based/lexical-scope.ts";
import { argumentsOf, childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { isCardPart, lowerBuilder } from "./builders.ts";
import { lowerJavaClass, parametersOf } from "./classes.ts";
import { lowerFactory, lowerNewCollection } from "./factories.ts";

/** A text block loses its first line, the margin that its lines share, and the spaces that end each. */
function textBlockOf(code: string): string {
  const lines = code.slice(3, -3).split(LINE_END).slice(1);
  const indents = lines.filter((line, index) => line.trim() !== "" || index === lines.length - 1);
  const margin = indents.reduce((least, line) => Math.min(least, line.search(/\S|$/)), Infinity);
  return lines.map((line) => line.slice(margin).trimEnd()).join("\n");
}

function lowerString(node: SyntaxNode): Node {
  const code = textOf(node);
  return make.literal(node, decodeEscapes(code.startsWith('"""') ? textBlockOf(code) : code.slice(1, -1)));
}

function lowerCall(node: SyntaxNode, where: LexicalScope): Node {
  const [object, name = node] = [childIn(node, "object"), childIn(node, "name")];
  const callee = object
    ? make.member(make.between(node, name), where.object(object), make.literal(name, textOf(name)))
    : where.name("method", textOf(name), name);
  const items = where.expressions(argumentsOf(node));
  return lowerFactory(node, callee, items) ?? make.call(node, callee, items);
}

function lowerNew(node: SyntaxNode, where: LexicalScope): Node {
  const items = where.expressions(argumentsOf(node));
  if (node.children.at(-1)?.type === "class_body") return make.opaque(node, [...items, lowerJavaClass(node, where)]);
  const type = childIn(node, "type") ?? node;
  const head = where.type(type) ?? make.opaque(type);
  // Setters fill it in, also where the class is of a library that no table describes.
  if (items.length === 0 && isCardPart(head)) return make.instance(node, head, items);
  return lowerNewCollection(node, type, items) ?? make.call(node, head, items);
}

/** `x instanceof Type name` gives `x` a second name. */
function lowerInstanceOf(node: SyntaxNode, where: LexicalScope): Node {
  const [value, name] = [where.expression(childIn(node, "left"), node), childIn(node, "name")];
  if (name) where.file.effects.push(bindLocal(name, value, childIn(node, "right"), where));
  return make.opaque(node, name ? [] : [value], "tests");
}

export function lowerExpression(node: SyntaxNode, where: LexicalScope): Node {
  const { type, children } = node;
  const [first = node, last = node] = [children[0], children.at(-1)];
  switch (type) {
    case "string_literal":
    case "character_literal":
      return lowerString(node);
    case "decimal_integer_literal":
      return lowerNumber(node);
    case "true":
    case "false":
      return make.literal(node, type === "true");
    case "this":
      return where.self(node);
    case "field_access":
    case "method_reference":
      return make.member(node, where.object(first), first === last ? "new" : make.literal(last, textOf(last)));
    case "array_access":
      return make.member(node, where.expression(first, node), where.expression(last, node));
    case "array_initializer":
    case "element_value_array_initializer":
      return make.list(node, where.expressions(children));
    case "array_creation_expression":
      return where.expression(childIn(node, "value"), node);
    case "method_invocation":
      return lowerBuilder(node, where) ?? lowerCall(node, where);
    case "object_creation_expression":
      return lowerBuilder(node, where) ?? lowerNew(node, where);
    case "lambda_expression":
      return lowerFunction(node, { parameters: parametersOf(node), body: childIn(node, "body") }, where);
    case "switch_expression":
      return make.opaque(node, lowerBranch(node, where));
    case "instanceof_expression":
      return lowerInstanceOf(node, where);
    case "unary_expression":
      return make.opaque(node, [where.expression(last, node)], "tests");
    case "update_expression":
      return lowerStep(node, where);
    default:
      return lowerCommonExpression(node, where, undefined);
  }
}
