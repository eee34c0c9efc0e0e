// A type is lowered like an expression: `A[]` to a list of `A`, `() => A` to a function, and an interface to a class.
import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import type { ClassNode, FieldNode, NameNode, Node } from "../../tree/nodes.ts";
import { newVariable } from "../../tree/scope.ts";
import { nameOf, type Surroundings } from "./surroundings.ts";

const WRAPPERS = /^(?:Promise|PromiseLike|Awaited|Readonly|Required|NonNullable)$/;
const COLLECTIONS = /^(?:Array|ReadonlyArray|Record|Map|Set)$/;

/** Types have names of their own, apart from those of values. */
export const typeKey = (name: string): string => `type ${name}`;

function lowerTypeName(node: t.Node, where: Surroundings): Node {
  if (node.type === "TSQualifiedName")
    return make.member(where.at(node), lowerTypeName(node.left, where), node.right.name);
  const { scope } = where;
  const reference: NameNode = { kind: "name", ...where.at(node), name: nameOf(node) ?? "" };
  scope.defer(() => (reference.variable = scope.lookUp(typeKey(reference.name)) ?? scope.lookUp(reference.name)));
  return reference;
}

/** None for a type that cannot be or hold a card's. */
export function lowerType(node: t.Node | null | undefined, where: Surroundings): Node | undefined {
  if (!node) return undefined;
  const listOf = (type: t.Node | undefined) => {
    const item = lowerType(type, where);
    return item && make.list(where.at(node), [item]);
  };
  switch (node.type) {
    case "TSTypeAnnotation":
    case "TSParenthesizedType":
    case "TSTypeOperator":
      return lowerType(node.typeAnnotation, where);
    case "TSUnionType":
    case "TSIntersectionType":
      return node.types.map((each) => lowerType(each, where)).find(Boolean);
    case "TSArrayType":
      return listOf(node.elementType);
    case "TSFunctionType":
      return {
        kind: "function",
        ...where.at(node),
        parameters: [],
        body: [],
        decorators: [],
        type: lowerType(node.typeAnnotation, where),
      };
    case "TSTypeLiteral":
      return lowerInterface(node, "", node.members, [], where);
    case "TSImportType": {
      const source = make.importOf(where.at(node), nameOf(node.argument) ?? "");
      return node.qualifier ? make.member(where.at(node), source, nameOf(node.qualifier)) : source;
    }
    case "TSExpressionWithTypeArguments":
      return lowerTypeName(node.expression, where);
    case "TSTypeReference": {
      const [name = "", inner] = [nameOf(node.typeName), node.typeParameters?.params.at(-1)];
      if (WRAPPERS.test(name)) return lowerType(inner, where);
      if (COLLECTIONS.test(name)) return listOf(inner);
      return name === "const" ? undefined : lowerTypeName(node.typeName, where);
    }
    default:
      return undefined;
  }
}

export function lowerInterface(
  node: t.Node,
  name: string,
  members: t.TSTypeElement[],
  bases: t.Node[],
  where: Surroundings,
): ClassNode {
  const fields = members.flatMap((each): FieldNode[] =>
    each.type === "TSPropertySignature"
      ? [
          {
            kind: "field",
            ...where.at(each),
            name: nameOf(each.key) ?? "",
            type: lowerType(each.typeAnnotation, where),
          },
        ]
      : [],
  );
  const lowered = bases.flatMap((base) => lowerType(base, where) ?? []);
  return { kind: "class", ...where.at(node), name, self: newVariable("this"), bases: lowered, fields, body: [] };
}
