import { textOf, type SyntaxNode } from "../tree-sitter/syntax.ts";
import * as make from "../tree/build.ts";
import type { Node } from "../tree/nodes.ts";
import type { LexicalScope } from "./lexical-scope.ts";

const LIST =
  /^(?:(?:I|IReadOnly|Immutable|Array|Linked|Hash|LinkedHash|Tree)?(?:List|Set|Collection)|I(?:Enumerable|terable)|ImmutableArray)$/;
const MAP = /(?:Map|Dictionary)$/;
const WRAPPER =
  /^(?:(?:Value)?Task|(?:Completable)?Future|CompletionStage|Optional|Mono|Uni|ResponseEntity|ActionResult)$/;

/** What a type says about its values. The `item` of a `wrapper` is the type of the one value that it stands for. */
export interface TypeShape {
  form: "list" | "map" | "wrapper" | "class";
  item?: SyntaxNode;
}

/** `List<T>` of `java.util.List<T>`. */
const lastPartOf = (node: SyntaxNode): SyntaxNode =>
  /^(?:scoped_type_identifier|qualified_name)$/.test(node.type) ? (node.children.at(-1) ?? node) : node;

/** `List` for `java.util.List<T>`. */
export function simpleNameOf(type: SyntaxNode): string {
  const last = lastPartOf(type);
  return textOf(last.type.startsWith("generic_") ? lastPartOf(last.children[0] ?? last) : last);
}

export function shapeOf(type: SyntaxNode): TypeShape {
  if (type.type === "array_type") return { form: "list", item: type.children[0] };
  if (type.type === "nullable_type") return { form: "wrapper", item: type.children[0] };
  const [name, last] = [simpleNameOf(type), lastPartOf(type)];
  if (!last.type.startsWith("generic_")) return { form: "class" };
  const form = LIST.test(name) ? "list" : MAP.test(name) ? "map" : WRAPPER.test(name) ? "wrapper" : "class";
  return { form, item: last.children[1]?.children.at(-1) };
}

export function lowerType(node: SyntaxNode, where: LexicalScope): Node | undefined {
  const { form, item } = shapeOf(node);
  if (form === "map") return undefined;
  if (form !== "class") {
    const inner = where.type(item);
    return form === "list" && inner ? make.list(node, [inner]) : inner;
  }
  const [first, second] = node.children;
  switch (node.type) {
    case "identifier":
    case "type_identifier":
      return textOf(node) === "var" ? undefined : where.qualifier("type", textOf(node), node);
    case "generic_type":
    case "generic_name":
      return where.type(first);
    case "alias_qualified_name":
      return where.type(second);
    case "scoped_type_identifier":
    case "qualified_name":
      return make.member(node, where.type(first) ?? make.opaque(node), simpleNameOf(node));
    default:
      return undefined;
  }
}
