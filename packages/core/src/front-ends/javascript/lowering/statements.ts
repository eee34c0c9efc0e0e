import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import type { Node } from "../../tree/nodes.ts";
import { newVariable, referenceTo } from "../../tree/scope.ts";
import { assign, lowerAssignment } from "./assignments.ts";
import { lowerClass, lowerEnum, lowerFunction } from "./declarations.ts";
import { Exports } from "./exports.ts";
import { documentedType } from "./jsdoc.ts";
import { lowerExport, lowerExportAll, lowerImport } from "./modules.ts";
import { childrenOf, nameOf, withComments } from "./parse.ts";
import { inBlock, inFunction, lowerStatements, type ScriptSurroundings } from "./surroundings.ts";
import { declareType, lowerInterface, lowerType } from "./types.ts";

const scopeOf = ({ kind }: t.VariableDeclaration, where: ScriptSurroundings) =>
  kind === "var" ? where.functionScope : where.scope;

function lowerVariables(node: t.VariableDeclaration, where: ScriptSurroundings): Node[] {
  return node.declarations.flatMap((declarator, index) => {
    const { id, init } = index === 0 ? withComments(declarator, node) : declarator;
    const value = init ? where.expression(withComments(init, declarator), where) : undefined;
    const lowered = assign(id, value, where, scopeOf(node, where));
    if (!init && lowered[0]?.kind === "bind") lowered[0].type ??= documentedType(declarator, "type", where);
    return lowered;
  });
}

/** `for … of` gives each entry, and `for … in` only reads the keys. */
function lowerLoop(node: t.ForOfStatement | t.ForInStatement, outer: ScriptSurroundings): Node {
  const where = inBlock(outer);
  const [place, source] = [where.at(node.right), outer.expression(node.right, outer)];
  const value = node.type === "ForOfStatement" ? make.member(place, source) : make.opaque(place, [source], "reads");
  const { left } = node;
  const head =
    left.type === "VariableDeclaration"
      ? left.declarations.slice(0, 1).flatMap(({ id }) => assign(id, value, where, scopeOf(left, where)))
      : assign(left, value, where);
  return make.block(where.at(node), [...head, ...where.statement(node.body, where)]);
}

/** A namespace is an object of what it exports. */
function lowerNamespace(node: t.TSModuleDeclaration, outer: ScriptSurroundings): Node[] {
  if (node.declare) return [];
  const [place, where] = [outer.at(node.id), { ...inFunction(outer), exports: new Exports() }];
  const body = node.body?.type === "TSModuleBlock" ? lowerStatements(node.body.body, where) : [];
  const items = [...where.exports.toLowered(body).exports].map(([name, variable]) =>
    make.entry(place, make.literal(place, name), referenceTo(variable, place)),
  );
  const namespace = make.bind(place, outer.scope.declare(nameOf(node.id) ?? ""), make.record(place, items));
  // Inside a block, its declarations are not taken for those of an `export namespace`.
  return [make.block(outer.at(node), body), namespace];
}

function lowerDeclaration(node: t.Node, where: ScriptSurroundings): Node[] | undefined {
  const declare = (id: t.Identifier | null | undefined, value: Node) => [
    make.bind(where.at(node), where.scope.declare(id?.name ?? "default"), value),
  ];
  switch (node.type) {
    case "VariableDeclaration":
      return lowerVariables(node, where);
    case "FunctionDeclaration":
      return declare(node.id, lowerFunction(node, where));
    case "ClassDeclaration":
      return declare(node.id, lowerClass(node, where));
    case "TSEnumDeclaration":
      return declare(node.id, lowerEnum(node, where));
    case "TSInterfaceDeclaration":
      return [
        declareType(
          node.id.name,
          where.at(node.id),
          lowerInterface(node, node.body.body, node.extends ?? [], where),
          where,
        ),
      ];
    case "TSTypeAliasDeclaration":
      return [declareType(node.id.name, where.at(node.id), lowerType(node.typeAnnotation, where), where)];
    case "TSModuleDeclaration":
      return lowerNamespace(node, where);
    case "ImportDeclaration":
      return lowerImport(node, where);
    case "TSImportEqualsDeclaration": {
      const { moduleReference: source } = node;
      const isModule = source.type === "TSExternalModuleReference";
      return declare(
        node.id,
        isModule ? make.importOf(where.at(source), source.expression.value) : make.opaque(where.at(source)),
      );
    }
    case "ExportAllDeclaration":
      return lowerExportAll(node, where);
    case "ExportDefaultDeclaration":
    case "ExportNamedDeclaration":
      return lowerExport(node, where);
    case "TSExportAssignment":
      return [
        make.bind(where.at(node), where.exports.whole ?? newVariable(""), where.expression(node.expression, where)),
      ];
    case "TSDeclareFunction":
      return [];
    default:
      return undefined;
  }
}

export function lowerStatement(node: t.Node, where: ScriptSurroundings): Node[] {
  const place = where.at(node);
  const lower = (child: t.Node) => where.expression(child, where);
  const branch = (body: t.Node[], test?: t.Node | null) =>
    make.block(where.at(body[0] ?? node), lowerStatements(body, where), test ? lower(test) : undefined);
  switch (node.type) {
    case "ExpressionStatement": {
      const { expression } = node;
      return expression.type === "AssignmentExpression"
        ? lowerAssignment(withComments(expression, node), where)
        : [lower(expression)];
    }
    case "ReturnStatement":
      return node.argument ? [make.returnOf(place, lower(node.argument))] : [];
    case "BlockStatement":
      return lowerStatements(node.body, inBlock(where));
    case "IfStatement":
      return [branch([node.consequent], node.test), ...(node.alternate ? [branch([node.alternate])] : [])];
    case "SwitchCase":
      return [branch(node.consequent, node.test)];
    case "ForOfStatement":
    case "ForInStatement":
      return [lowerLoop(node, where)];
    case "CatchClause": {
      const inner = inBlock(where);
      const head = node.param ? assign(node.param, make.opaque(place), inner, inner.scope) : [];
      return [make.block(place, [...head, ...inner.statement(node.body, inner)])];
    }
    case "LabeledStatement":
      return [branch([node.body])];
    case "BreakStatement":
    case "ContinueStatement":
      return [];
    default:
      return lowerDeclaration(node, where) ?? [lowerOther(node, where)];
  }
}

/** `switch`, `try`, `throw` and the remaining loops, with the expressions in their heads. */
function lowerOther(node: t.Node, where: ScriptSurroundings): Node {
  const place = where.at(node);
  return /Statement$|Declaration$/.test(node.type)
    ? make.block(place, lowerStatements(childrenOf(node), inBlock(where)))
    : make.opaque(place, [where.expression(node, where)], "reads");
}
