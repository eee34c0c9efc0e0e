import { lowerChoice, lowerCommonExpression, lowerNumber, lowerStep } from "../../class-based/common-syntax.ts";
import { bindLocal, lowerFunction } from "../../class-based/declarations.ts";
import { freeName, type LexicalScope } from "../../class-based/lexical-scope.ts";
import { simpleNameOf } from "../../class-based/types.ts";
import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { parametersIn } from "./classes.ts";
import { lowerAnonymous, lowerCollection, lowerNew, lowerWith } from "./creation.ts";
import { formatted, lowerString } from "./strings.ts";

/** `a.b`, `a?.b`, `a[0]` or `a?[0]`. The grammar gives no node for `this` or `base`. */
function lowerAccess(node: SyntaxNode, where: LexicalScope): Node {
  const [first = node, second] = node.children;
  if (/^[sS]tring\.Empty$/.test(node.range[1] - node.range[0] === 12 ? textOf(node) : ""))
    return make.literal(node, "");
  const isOnSelf = node.file.text.startsWith("this", node.range[0]);
  const object = second ? where.object(first) : isOnSelf ? where.self(node) : make.opaque(node);
  const selector = second ?? first;
  const name = selector.field === "name" ? selector : childIn(selector, "name");
  return make.member(
    node,
    object,
    name ? make.literal(name, simpleNameOf(name)) : where.expression(selector.children[0], node),
  );
}

function lowerArgument(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const [name, written] = [childIn(node, "name"), node.children.at(-1)];
  const isByReference = written?.type === "identifier" && /\b(?:out|ref)\s+\w+$/.test(textOf(node));
  const value = isByReference ? lowerStep(node, where) : where.expression(written, node, target);
  return name ? make.entry(node, make.literal(name, textOf(name)), value) : value;
}

function lowerCall(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const [written = node, given = []] = [childIn(node, "function"), childIn(node, "arguments")?.children];
  const isBare = written.type === "identifier" || written.type === "generic_name";
  const last = isBare ? written : childIn(written, "name");
  const name = last && simpleNameOf(last);
  if (name === "nameof") return make.literal(node, textOf(given[0]).replace(/.*\./, ""));
  const callee = isBare && name ? where.name("method", name, written) : where.expression(written, node);
  // `Task.FromResult<AgentCard>(new())` and `AddSingleton<AgentCard>(new())` say what they take.
  const [typeArgument] = name === "FromResult" || name === "AddSingleton" ? (last?.children[1]?.children ?? []) : [];
  const items = given.map((each) =>
    where.expression(each, node, typeArgument ?? (name === "FromResult" ? target : undefined)),
  );
  const isFormat = name === "Format" && /^[sS]tring\./.test(textOf(written));
  return (isFormat ? formatted(node, items) : undefined) ?? make.call(node, callee, items);
}

function lowerSwitch(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const [subject = node, ...arms] = node.children;
  const tested = where.expressions([subject, ...arms.flatMap(({ children }) => children.slice(0, -1))]);
  const results = arms.flatMap(({ children }) => children.slice(-1));
  return lowerChoice(node, results, where, make.opaque(node, tested, "reads"), target);
}

export function lowerExpression(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node {
  const { type, children } = node;
  const [first, last] = [children[0], children.at(-1)];
  switch (type) {
    case "string_literal":
    case "verbatim_string_literal":
    case "raw_string_literal":
    case "interpolated_string_expression":
    case "character_literal":
      return lowerString(node, where);
    case "integer_literal":
      return lowerNumber(node);
    case "boolean_literal":
      return make.literal(node, textOf(node) === "true");
    case "predefined_type":
      return freeName(textOf(node), node);
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name":
      return where.type(node) ?? make.opaque(node);
    case "member_access_expression":
    case "conditional_access_expression":
    case "element_access_expression":
      return lowerAccess(node, where);
    case "invocation_expression":
      return lowerCall(node, where, target);
    case "argument":
      return lowerArgument(node, where, target);
    case "object_creation_expression":
    case "implicit_object_creation_expression":
      return lowerNew(node, where, target);
    case "anonymous_object_creation_expression":
      return lowerAnonymous(node, where);
    case "tuple_expression":
      return make.list(node, where.expressions(children.flatMap((item) => item.children.slice(-1))));
    case "with_expression":
      return lowerWith(node, where);
    case "collection_expression":
    case "initializer_expression":
      return lowerCollection(node, where, target);
    case "array_creation_expression":
    case "implicit_array_creation_expression":
      return last?.type === "initializer_expression"
        ? make.cast(node, lowerCollection(last, where, childIn(node, "type")))
        : make.opaque(node);
    case "lambda_expression":
    case "anonymous_method_expression":
      return lowerFunction(node, { parameters: parametersIn(childIn(node, "parameters")), body: last }, where);
    case "switch_expression":
      return lowerSwitch(node, where, target);
    case "await_expression":
    case "as_expression":
      return make.cast(node, where.expression(first, node, target));
    case "prefix_unary_expression":
    case "postfix_unary_expression":
      if (/^(?:\+\+|--)|(?:\+\+|--)$/.test(textOf(node))) return lowerStep(node, where);
      return type.startsWith("post")
        ? make.cast(node, where.expression(first, node))
        : make.opaque(node, where.expressions(children), "tests");
    case "is_pattern_expression":
    case "constant_pattern":
      return make.opaque(node, where.expressions(children), /\bnull$/.test(textOf(last)) ? "tests" : "reads");
    // `out var x` and `is Type x`
    case "declaration_expression":
    case "declaration_pattern":
      return bindLocal(last ?? node, make.opaque(node), first, where);
    default:
      return lowerCommonExpression(node, where, target);
  }
}
