// Composite literals. Only the type tells a slice, a map and a struct apart, and an inner literal may leave it out.
import type { Place } from "../../../contract/place.ts";
import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { partLowerer, type GoSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

type CompositeShape = { is: "list" | "map"; of?: CompositeShape } | { is: "struct"; type: SyntaxNode };

const REQUIREMENT: CompositeShape = { is: "map", of: { is: "list" } };
const SDK_SHAPES = new Map<string, CompositeShape>([
  ["NamedSecuritySchemes", { is: "map" }],
  ["SecurityRequirements", REQUIREMENT],
  ["SecurityRequirementsOptions", { is: "list", of: REQUIREMENT }],
  ["SecuritySchemeScopes", { is: "list" }],
]);
/** A type may be made of itself. */
const MAX_TYPE_DEPTH = 8;

function shapeOf(type: SyntaxNode | undefined, where: GoSurroundings, depth = 0): CompositeShape | undefined {
  if (!type || depth > MAX_TYPE_DEPTH) return undefined;
  const inner = (child: SyntaxNode | undefined) => shapeOf(child, where, depth + 1);
  if (type.type === "pointer_type") return inner(type.children[0]);
  if (type.type === "map_type") return { is: "map", of: inner(childIn(type, "value")) };
  if (/(?:slice|array)_type$/.test(type.type)) return { is: "list", of: inner(childIn(type, "element")) };
  const named =
    type.type === "qualified_type"
      ? SDK_SHAPES.get(textOf(childIn(type, "name")))
      : inner(where.lowering.types.get(textOf(type)));
  return named && named.is !== "struct" ? named : { is: "struct", type };
}

function lowerBody(
  literal: SyntaxNode,
  body: SyntaxNode,
  shape: CompositeShape | undefined,
  where: GoSurroundings,
): Node {
  const lowerElement = ({ children: [value] }: SyntaxNode): Node => {
    if (value?.type !== "literal_value") return partLowerer(body, where)(value);
    const elided = shape?.is === "struct" ? undefined : shape?.of;
    const inner = where.lowering.nested(() => lowerBody(value, value, elided, where));
    // A type of another file, as in `Skills{{ID: "a"}}`, does not show what it holds.
    return inner && elided ? inner : make.opaque(value, inner && [inner]);
  };
  const isField = (key: SyntaxNode) => shape?.is !== "map" && key.children[0]?.type === "identifier";
  const keys = body.children.flatMap((element) => childIn(element, "key") ?? []);
  const items = body.children.map((element) => {
    const [key, value] = [childIn(element, "key"), childIn(element, "value")];
    if (!key || !value) return lowerElement(element);
    return make.entry(element, isField(key) ? make.literal(key, textOf(key)) : lowerElement(key), lowerElement(value));
  });
  if (shape?.is === "list")
    return keys.length > 0 ? make.opaque(literal, items) : make.list(literal, items, body.range);

  // Keys that are no names show a map, as in `gin.H{"name": name}`.
  const written = shape?.is === "struct" && keys.every(isField) ? shape.type : undefined;
  const brace: Place = { file: body.file, range: [body.range[0], body.range[0] + 1] };
  const type = written && lowerType(written, where, literal === body ? brace : written);
  return make.instance(literal, type, items, body.range);
}

export const lowerComposite = (node: SyntaxNode, where: GoSurroundings): Node =>
  lowerBody(node, childIn(node, "body") ?? node, shapeOf(childIn(node, "type"), where), where);

/** What `make` gives. A slice with a length is filled by index, and so is not known. */
export function lowerMake(call: SyntaxNode, [type, length]: SyntaxNode[], where: GoSurroundings): Node {
  const shape = shapeOf(type, where);
  if (shape?.is === "map") return make.record(call, []);
  return shape?.is === "list" && textOf(length) === "0" ? make.list(call, []) : make.opaque(call);
}

/** What a variable holds until it is assigned. None where that tells nothing, as for a pointer or an interface. */
export function zeroValueOf(type: SyntaxNode, where: GoSurroundings): Node | undefined {
  if (type.type === "slice_type") return make.list(type, []);
  if (type.type !== "pointer_type" && /^[\w.]*Card$/.test(textOf(type)))
    return make.instance(type, lowerType(type, where), []);
  // A pointer to it, or the linker, may set it.
  return /^(?:string|bool|u?int\d*)$/.test(textOf(type)) ? make.opaque(type) : undefined;
}
