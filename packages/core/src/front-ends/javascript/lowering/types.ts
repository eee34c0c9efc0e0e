// A type is lowered like an expression: `A[]` to a list of `A`, `() => A` to a function, and an interface to a class.
import type * as t from "@babel/types";
import type { Place } from "../../../contract/place.ts";
import * as make from "../../tree/build.ts";
import type { BindNode, ClassNode, FieldNode, NameNode, Node } from "../../tree/nodes.ts";
import { newVariable } from "../../tree/scope.ts";
import { childrenOf, nameOf } from "./parse.ts";
import type { ScriptSurroundings } from "./surroundings.ts";

const WRAPPERS = /^(?:Promise|PromiseLike|Awaited|Readonly|Required|NonNullable)$/;
const COLLECTIONS = /^(?:Array|ReadonlyArray|Record|Map|Set)$/;
/** What they give is no longer the type that they are given. */
const TRANSFORMS = /^(?:Partial|Omit|Pick|const)$/;

/** Types have names of their own, apart from those of values. */
export const typeKey = (name: string): string => `type ${name}`;

export function declareType(
  name: string,
  place: Place,
  type: Node | undefined,
  { scope }: ScriptSurroundings,
): BindNode {
  const variable = Object.assign(scope.declare(typeKey(name)), { name });
  return make.bind(place, variable, type?.kind === "class" ? { ...type, name } : type);
}

function lowerTypeName(node: t.Node, where: ScriptSurroundings): Node {
  if (node.type === "TSQualifiedName")
    return make.member(where.at(node), lowerTypeName(node.left, where), node.right.name);
  const { scope } = where;
  const reference: NameNode = { kind: "name", ...where.at(node), name: nameOf(node) ?? "" };
  scope.defer(() => (reference.variable = scope.lookUp(typeKey(reference.name)) ?? scope.lookUp(reference.name)));
  return reference;
}

export const annotationOf = (node: t.Node, where: ScriptSurroundings): Node | undefined =>
  "typeAnnotation" in node ? lowerType(node.typeAnnotation, where) : undefined;

export function lowerType(node: t.Node | null | undefined, where: ScriptSurroundings, depth = 0): Node | undefined {
  if (!node || depth > make.MAX_NESTING) return undefined;
  const place = where.at(node);
  const lower = (child: t.Node | null | undefined) => lowerType(child, where, depth + 1);
  const lowerAll = (children: (t.Node | undefined)[]) => children.flatMap((child) => lower(child) ?? []);
  switch (node.type) {
    case "TSTypeAnnotation":
    case "TSParenthesizedType":
    case "TSTypeOperator":
      return lower(node.typeAnnotation);
    case "TSUnionType":
    case "TSIntersectionType": {
      const types = lowerAll(node.types);
      return types.find(({ kind }) => kind !== "opaque") ?? make.opaque(place, types, "tests");
    }
    case "TSArrayType":
      return make.list(place, lowerAll([node.elementType]));
    case "TSFunctionType":
      return { kind: "function", ...place, parameters: [], body: [], decorators: [], type: lower(node.typeAnnotation) };
    case "TSTypeLiteral":
      return lowerInterface(node, node.members, [], where);
    case "TSImportType": {
      const source = make.importOf(place, nameOf(node.argument) ?? "");
      return node.qualifier ? make.member(place, source, nameOf(node.qualifier)) : source;
    }
    case "TSExpressionWithTypeArguments":
      return lowerTypeName(node.expression, where);
    case "TSTypeReference": {
      const [name = "", parameters = []] = [nameOf(node.typeName), node.typeParameters?.params];
      if (WRAPPERS.test(name)) return lower(parameters.at(-1));
      if (COLLECTIONS.test(name)) return make.list(place, lowerAll(parameters.slice(-1)));
      return TRANSFORMS.test(name)
        ? make.opaque(place, lowerAll(parameters), "tests")
        : lowerTypeName(node.typeName, where);
    }
    default:
      return make.opaque(place, node.type === "TSIndexedAccessType" ? lowerAll(childrenOf(node)) : [], "tests");
  }
}

export function lowerInterface(
  node: t.Node,
  members: t.TSTypeElement[],
  bases: t.Node[],
  where: ScriptSurroundings,
): ClassNode {
  const fields = members
    .filter((each) => each.type === "TSPropertySignature")
    .map((each): FieldNode => ({
      kind: "field",
      ...where.at(each),
      name: nameOf(each.key) ?? "",
      type: annotationOf(each, where),
    }));
  const lowered = bases.flatMap((base) => lowerType(base, where) ?? []);
  return { kind: "class", ...where.at(node), name: "", self: newVariable("this"), bases: lowered, fields, body: [] };
}
