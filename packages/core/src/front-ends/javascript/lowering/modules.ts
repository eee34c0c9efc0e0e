// Imports and exports, of ES modules and of CommonJS.
import type * as t from "@babel/types";
import * as make from "../../tree/build.ts";
import type { Node, Variable } from "../../tree/nodes.ts";
import { newVariable } from "../../tree/scope.ts";
import { childrenOf, nameOf, withComments } from "./parse.ts";
import type { ScriptSurroundings } from "./surroundings.ts";
import { typeKey } from "./types.ts";

const isModuleExports = (node: t.Node): boolean =>
  node.type === "MemberExpression" && nameOf(node.object) === "module" && nameOf(node.property) === "exports";

const isExports = (node: t.Node): boolean =>
  isModuleExports(node) || (node.type === "Identifier" && node.name === "exports");

export const MAY_REPLACE_EXPORTS = /\bmodule\s*\.\s*exports\s*=(?!=)|\bexport\s*=/;

/** Whether a file has `module.exports = x` or `export = x`. */
export function replacesExports(root: t.Node, text: string): boolean {
  const nodes = new Set(MAY_REPLACE_EXPORTS.test(text) ? [root] : []);
  for (const node of nodes) {
    if (node.type === "TSExportAssignment" || (node.type === "AssignmentExpression" && isModuleExports(node.left)))
      return true;
    for (const child of childrenOf(node)) nodes.add(child);
  }
  return false;
}

/** The variable that `module.exports` or `exports.a` stands for. */
export function commonJsExportAt(node: t.Node, { exports }: ScriptSurroundings): Variable | undefined {
  if (exports.whole) return isExports(node) ? exports.whole : undefined;
  if (node.type !== "MemberExpression" || !isExports(node.object)) return undefined;
  const name = node.computed && node.property.type !== "StringLiteral" ? undefined : nameOf(node.property);
  exports.isCommonJs = true;
  return name === undefined ? undefined : exports.variableFor(name);
}

function imported(specifier: t.Node, source: t.StringLiteral, where: ScriptSurroundings): Node {
  const place = where.at(specifier);
  const named =
    specifier.type === "ImportSpecifier"
      ? specifier.imported
      : specifier.type === "ExportSpecifier"
        ? specifier.local
        : undefined;
  const name = specifier.type.endsWith("DefaultSpecifier") ? "default" : nameOf(named);
  const module = make.importOf(place, source.value, name === "default");
  return name === undefined || name === "default" ? module : make.member(place, module, name);
}

export const lowerImport = ({ specifiers, source }: t.ImportDeclaration, where: ScriptSurroundings): Node[] =>
  specifiers.map((each) =>
    make.bind(where.at(each), where.scope.declare(each.local.name), imported(each, source, where)),
  );

export function lowerExportAll(node: t.ExportAllDeclaration, where: ScriptSurroundings): Node[] {
  const source = make.importOf(where.at(node), node.source.value);
  where.exports.reexports.unshift(source);
  return [source];
}

function lowerExportedDeclaration(declaration: t.Node, isDefault: boolean, where: ScriptSurroundings): Node[] {
  const { types, values } = where.exports;
  const isType = declaration.type === "TSInterfaceDeclaration" || declaration.type === "TSTypeAliasDeclaration";
  const lowered = where.statement(declaration, where);
  for (const { variable } of lowered.filter((each) => each.kind === "bind")) {
    if (variable.name !== "") (isType ? types : values).set(isDefault ? "default" : variable.name, variable);
  }
  return lowered;
}

export function lowerExport(
  node: t.ExportDefaultDeclaration | t.ExportNamedDeclaration,
  where: ScriptSurroundings,
): Node[] {
  const { scope, exports } = where;
  const isDefault = node.type === "ExportDefaultDeclaration";
  if (node.declaration && /Declar(?:ation|eFunction)$/.test(node.declaration.type)) {
    return lowerExportedDeclaration(withComments(node.declaration, node), isDefault, where);
  }
  if (isDefault) {
    const value = where.expression(withComments(node.declaration, node), where);
    return [make.bind(where.at(node), exports.variableFor("default"), value)];
  }
  return node.specifiers.flatMap((each) => {
    const name = nameOf(each.exported) ?? "";
    if (node.source) {
      const value = imported(each, node.source, where);
      // Whoever imports this file can reach the source's exports through the namespace.
      if (each.type === "ExportNamespaceSpecifier") exports.reexports.push(value);
      return make.bind(where.at(each), exports.variableFor(name), value);
    }
    const local = each.type === "ExportSpecifier" ? each.local.name : name;
    scope.defer(() =>
      exports.values.set(name, scope.lookUp(local) ?? scope.lookUp(typeKey(local)) ?? newVariable(name)),
    );
    return [];
  });
}
