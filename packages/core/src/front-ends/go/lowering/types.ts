import type { Place } from "../../../contract/place.ts";
import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { ClassNode, FieldNode, Node } from "../../tree/nodes.ts";
import { newVariable } from "../../tree/scope.ts";
import { stringIn } from "./strings.ts";
import { lowerName, type GoSurroundings } from "./surroundings.ts";

export const newClass = (at: Place, name: string, bases: Node[] = []): ClassNode => ({
  kind: "class",
  ...make.placeOf(at),
  name,
  self: newVariable("self"),
  bases,
  fields: [],
  body: [],
});

/** As `encoding/json` reads a tag such as `json:"iconUrl,omitempty"`. */
function wireOf(field: string, tag: string): FieldNode["wire"] {
  const json = /(?:^|\s)json:"([^"]*)"/.exec(tag)?.[1];
  if (json === "-" || !/^\p{Lu}/u.test(field)) return { name: null };
  if (json === undefined) return undefined;
  const [name = "", ...options] = json.split(",");
  const omits = options.includes("omitzero") ? "zero" : options.includes("omitempty") ? "empty" : undefined;
  return { name: name || field, omits };
}

/** An embedded type is a base, since its fields and methods are promoted. */
export function lowerStruct(node: SyntaxNode, name: string, where: GoSurroundings): ClassNode {
  const struct = newClass(node, name);
  for (const declaration of node.children[0]?.children ?? []) {
    const [names, tag] = [childrenIn(declaration, "name"), stringIn(childIn(declaration, "tag"))];
    const type = () => lowerType(childIn(declaration, "type") ?? declaration, where);
    if (names.length === 0) struct.bases.push(type());
    for (const field of names.map(textOf)) {
      const wire = wireOf(field, tag);
      // Any instance may have the zero value, or one that a decoder sets.
      const role = "setting";
      struct.fields.push({ kind: "field", ...make.placeOf(declaration), name: field, type: type(), role, wire });
    }
  }
  return struct;
}

/** A slice or a map is a list of its element type, and a pointer is a cast. `at` is where an elided type is meant. */
export function lowerType(node: SyntaxNode, where: GoSurroundings, at: Place = node): Node {
  const inner = (child: SyntaxNode | undefined) =>
    (child && where.lowering.nested(() => lowerType(child, where, at === node ? child : at))) ?? make.opaque(at);
  switch (node.type) {
    case "type_identifier":
      return lowerName(textOf(node), at, where);
    case "qualified_type":
      return make.member(at, lowerName(textOf(childIn(node, "package")), at, where), textOf(childIn(node, "name")));
    case "pointer_type":
      return make.cast(at, inner(node.children[0]));
    case "generic_type":
    case "parenthesized_type":
      return inner(node.children[0]);
    case "slice_type":
    case "map_type":
      return make.list(at, [inner(node.children.at(-1))]);
    case "struct_type":
      return lowerStruct(node, "", where);
    default:
      return make.opaque(at);
  }
}
