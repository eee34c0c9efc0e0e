import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { ClassNode, FunctionNode, LiteralNode, Node, ParameterNode } from "../../tree/nodes.ts";
import { newVariable, referenceTo, Scope } from "../../tree/scope.ts";
import { lowerString } from "./strings.ts";

/** Where code stands. A class's names are in scope in its body, and not in its methods. */
export interface Surroundings {
  scope: Scope;
  classBody?: ClassNode;
  /** The first base of the class whose method this is. */
  base?: SyntaxNode;
  /** The scope that `:=` binds in, where a comprehension has its own. */
  outerScope?: Scope;
}

const CONSTANTS = { true: true, false: false, none: null };
const SEQUENCES = /^(?:pattern_list|tuple_pattern|list_pattern|tuple|list|expression_list)$/;
const BRACES = /\{\{|\}\}|\{(\w*)([^{}]*)\}/g;
const PERCENTS = /%%|%(?:\(\w+\))?[-+ #0\d.]*[a-zA-Z]/g;

let nesting = 0;

export function lowerExpression(node: SyntaxNode | undefined, where: Surroundings, outer: SyntaxNode): Node {
  if (!node || nesting >= make.MAX_NESTING) return make.opaque(node ?? outer);
  nesting++;
  const lowered = lowerByType(node, where);
  nesting--;
  return lowered;
}

function lowerByType(node: SyntaxNode, where: Surroundings): Node {
  const lower = (child: SyntaxNode | undefined) => lowerExpression(child, where, node);
  const part = (field: string) => lower(childIn(node, field));
  const { type, children } = node;
  switch (type) {
    case "identifier":
      return lowerName(node, where);
    case "attribute":
      return make.member(
        node,
        part("object"),
        make.literal(childIn(node, "attribute") ?? node, textOf(childIn(node, "attribute"))),
      );
    case "subscript": {
      const [index, second] = childrenIn(node, "subscript");
      const isSlice = index?.type === "slice" || second !== undefined;
      return isSlice
        ? make.repeated(node, make.member(node, part("value")), [])
        : make.member(node, part("value"), lower(index));
    }
    case "call":
      return lowerCall(node, where);
    case "string":
    case "concatenated_string":
      return lowerString(node, lower);
    case "integer":
    case "float": {
      const number = Number(textOf(node).replaceAll("_", ""));
      return Number.isFinite(number) ? make.literal(node, number) : make.opaque(node);
    }
    case "true":
    case "false":
    case "none":
      return make.literal(node, CONSTANTS[type]);
    // A tuple that loses an item may become that item, and a set may become a dict, so only a list has brackets.
    case "list":
    case "tuple":
    case "set":
    case "expression_list":
      return make.list(node, children.map(lower), type === "list" ? node.range : undefined);
    case "dictionary":
      return { kind: "record", ...make.placeOf(node), items: children.map(lower), brackets: node.range };
    case "pair":
      return make.entry(node, part("key"), part("value"));
    case "keyword_argument":
      return make.entry(
        node,
        make.literal(childIn(node, "name") ?? node, textOf(childIn(node, "name"))),
        part("value"),
      );
    case "list_splat":
    case "dictionary_splat":
      return make.spread(node, lower(children[0]), type === "list_splat" ? "items" : "entries");
    case "parenthesized_expression":
    case "await":
      return make.cast(node, lower(children[0]));
    case "conditional_expression":
      return make.choice(node, [lower(children[0]), lower(children[2])], lower(children[1]));
    case "boolean_operator":
      return textOf(childIn(node, "operator")) === "or"
        ? make.choice(node, operandsOf(node).map(lower))
        : make.choice(node, [part("right"), make.opaque(node)], part("left"));
    case "binary_operator":
      return lowerOperation(node, where);
    case "unary_operator": {
      const operand = part("argument");
      const isNegative =
        textOf(childIn(node, "operator")) === "-" && operand.kind === "literal" && typeof operand.value === "number";
      return isNegative ? make.literal(node, -Number(operand.value)) : make.opaque(node, [operand], "reads");
    }
    case "not_operator":
    case "comparison_operator": {
      const isTest = type === "not_operator" || children.some((child) => child.type === "none");
      return make.opaque(
        node,
        children.filter(({ field }) => field !== "operators").map(lower),
        isTest ? "tests" : "reads",
      );
    }
    case "lambda":
      return lowerFunction(node, where, (body, inner) => [make.returnOf(body, lowerExpression(body, inner, node))]);
    case "list_comprehension":
    case "set_comprehension":
    case "generator_expression":
    case "dictionary_comprehension":
      return lowerComprehension(node, where);
    case "named_expression": {
      const variable = (where.outerScope ?? where.scope).declare(textOf(childIn(node, "name")));
      return make.choice(node, [referenceTo(variable, node)], make.bind(node, variable, part("value")));
    }
    default:
      return make.opaque(node, children.map(lower));
  }
}

function lowerName(node: SyntaxNode, { scope, classBody }: Surroundings): Node {
  const name = textOf(node);
  const isField = classBody?.fields.some((field) => field.name === name);
  return classBody && isField
    ? make.member(node, referenceTo(classBody.self, node), name)
    : scope.reference(name, node);
}

/** `a`, `b` and `c` of `a + b + c`, without recursion. */
function operandsOf(node: SyntaxNode): (SyntaxNode | undefined)[] {
  const operator = textOf(childIn(node, "operator"));
  const operands = [];
  let left: SyntaxNode | undefined = node;
  for (; left?.type === node.type && textOf(childIn(left, "operator")) === operator; left = childIn(left, "left")) {
    operands.push(childIn(left, "right"));
  }
  return [left, ...operands.reverse()];
}

const isText = (node: Node): node is LiteralNode => node.kind === "literal" && typeof node.value === "string";

function lowerOperation(node: SyntaxNode, where: Surroundings): Node {
  const operator = textOf(childIn(node, "operator"));
  const operands = operandsOf(node).map((operand) => lowerExpression(operand, where, node));
  if (operator === "+") return make.template(node, operands, true);
  if (operator === "|")
    return { kind: "record", ...make.placeOf(node), items: operands.map((each) => make.spread(each, each, "entries")) };
  const [format, values] = operands;
  if (operator !== "%" || !format || !isText(format) || !values || operands.length > 2)
    return make.opaque(node, operands, "reads");
  const queue = values.kind === "list" ? [...values.items] : [values];
  return make.formatted(node, format, PERCENTS, ([written]) => {
    const value = written === "%%" ? undefined : (queue.shift() ?? make.opaque(node));
    return value ? (/^%[sd]$/.test(written) ? value : make.opaque(value, [value], "reads")) : "%";
  });
}

function lowerCall(node: SyntaxNode, where: Surroundings): Node {
  const lower = (child: SyntaxNode | undefined) => lowerExpression(child, where, node);
  const [callee, list] = [childIn(node, "function"), childIn(node, "arguments")];
  const items = list?.type === "argument_list" ? list.children : list ? [list] : [];
  const [object, method] = [childIn(callee, "object"), textOf(childIn(callee, "attribute"))];
  const format = method === "format" && object?.type.endsWith("string") ? lower(object) : undefined;
  if (format && isText(format)) {
    let next = 0;
    return make.formatted(node, format, BRACES, ([written, name = "", rest]) => {
      if (rest === undefined) return written.charAt(0);
      const named = items.find((item) => textOf(childIn(item, "name")) === name && item.type === "keyword_argument");
      const positional = items[name === "" ? next++ : Number(name)];
      const value = named
        ? childIn(named, "value")
        : /splat|keyword/.test(positional?.type ?? "")
          ? undefined
          : positional;
      return rest === "" ? lower(value) : make.opaque(node, [lower(value)], "reads");
    });
  }
  if (textOf(callee) === "getattr" && items.length > 1) {
    const read = make.member(node, lower(items[0]), lower(items[1]));
    return items[2] ? make.choice(node, [read, lower(items[2])]) : read;
  }
  if (textOf(callee) === "setattr")
    return make.write(node, make.member(node, lower(items[0]), lower(items[1])), lower(items[2]));
  const base = method === "__init__" && textOf(object).startsWith("super(") ? where.base : undefined;
  return make.call(node, base ? make.cast(callee ?? node, lower(base)) : lower(callee), items.map(lower), list?.range);
}

function lowerComprehension(node: SyntaxNode, where: Surroundings): Node {
  const inner = { ...where, scope: new Scope(where.scope), outerScope: where.outerScope ?? where.scope };
  const loop = node.children.slice(1).flatMap((clause, index) => {
    if (clause.type !== "for_in_clause") return lowerExpression(clause.children[0], inner, clause);
    const source = lowerExpression(childIn(clause, "right"), index === 0 ? where : inner, clause);
    return assign(childIn(clause, "left"), make.member(source, source), inner, clause);
  });
  const item = lowerExpression(node.children[0], inner, node);
  if (item.kind !== "entry") return make.repeated(node, item, loop);
  return {
    kind: "record",
    ...make.placeOf(node),
    items: [make.entry(item, make.block(node, [...loop, item.key]), item.value)],
  };
}

/** Assigns a value to a name, a member or a pattern. */
export function assign(
  target: SyntaxNode | undefined,
  value: Node,
  where: Surroundings,
  at: SyntaxNode,
  type?: Node,
): Node[] {
  if (target?.type === "identifier") return [make.bind(at, where.scope.declare(textOf(target)), value, type)];
  if (target && /^(?:list_splat_pattern|as_pattern_target|parenthesized_expression)$/.test(target.type)) {
    return assign(target.children[0], value, where, at);
  }
  if (target && SEQUENCES.test(target.type)) {
    const whole = newVariable("");
    const isIndexed = target.children.every((child) => child.type !== "list_splat_pattern");
    const parts = target.children.flatMap((child, index) =>
      assign(child, make.member(child, referenceTo(whole, child), isIndexed ? index : undefined), where, at),
    );
    return [make.bind(at, whole, value), ...parts];
  }
  const lowered = lowerExpression(target, where, at);
  return [lowered.kind === "member" ? make.write(at, lowered, value) : make.opaque(at, [lowered, value])];
}

/** `X` for `X`, `"X"`, `X | None` and `Optional[X]`, and a list of it for `list[X]` and `dict[str, X]`. */
export function lowerType(node: SyntaxNode | undefined, where: Surroundings): Node | undefined {
  if (node?.type === "type" || node?.type === "binary_operator" || node?.type === "union_type")
    return lowerType(node.children[0], where);
  if (node?.type === "identifier" || node?.type === "attribute")
    return lowerExpression(node, { scope: where.scope }, node);
  if (node?.type === "string") return where.scope.reference(textOf(node).slice(1, -1), node);
  if (node?.type !== "generic_type" && node?.type !== "subscript") return undefined;
  const [name, ...rest] = node.children;
  const inner = node.type === "subscript" ? rest : (rest[0]?.children ?? []);
  if (/(?:Optional|Final|ClassVar|Annotated|Awaitable)$/.test(textOf(name))) return lowerType(inner[0], where);
  const item = lowerType(inner.at(-1), where);
  return item && make.list(node, [item]);
}

/** A `def` or a lambda. `declareFirst` takes the first parameter of a method. */
export function lowerFunction(
  node: SyntaxNode,
  where: Surroundings,
  lowerBody: (body: SyntaxNode, inner: Surroundings) => Node[],
  declareFirst?: (scope: Scope, name: string) => void,
): FunctionNode {
  const scope = new Scope(where.scope);
  const parameters: ParameterNode[] = [];
  let named: ParameterNode["takes"] = "one";
  for (const [index, written] of (childIn(node, "parameters")?.children ?? []).entries()) {
    const untyped = written.type.endsWith("_parameter") ? (written.children[0] ?? written) : written;
    const gathers = { list_splat_pattern: "items" as const, dictionary_splat_pattern: "entries" as const }[
      untyped.type
    ];
    if (gathers === "items" || written.type === "keyword_separator") named = "keyword";
    const name = gathers ? untyped.children[0] : untyped;
    if (name?.type !== "identifier") continue;
    const value = childIn(written, "value");
    if (index === 0 && declareFirst && !gathers) declareFirst(scope, textOf(name));
    else {
      parameters.push({
        kind: "parameter",
        ...make.placeOf(written),
        variable: scope.declare(textOf(name)),
        takes: gathers ?? named,
        fallback: value && lowerExpression(value, where, written),
        type: gathers ? undefined : lowerType(childIn(written, "type"), where),
      });
    }
  }
  const body = childIn(node, "body");
  const type = lowerType(childIn(node, "return_type"), where);
  return {
    kind: "function",
    ...make.placeOf(node),
    parameters,
    type,
    decorators: [],
    body: body ? lowerBody(body, { scope, base: where.base }) : [],
  };
}
