// What a module imports and exports, in ESM and in CommonJS.
import type * as t from "@babel/types";
import { isAccess, nameOf, namesBoundBy } from "../syntax/nodes.ts";

/** The name for a module as a whole: `import * as x`, `require("x")` or `module.exports = x`. */
export const WHOLE = "*";

export interface Import {
  source: string;
  name: string;
}

export interface Links {
  /** By the node that stands for the imported value: a local name, a call of `require`, or a re-export. */
  imports: Map<t.Node, Import>;
  exports: { name: string; node: t.Node }[];
  /** The sources of each `export * from`. */
  forwarded: string[];
}

const isNamed = (node: t.Node, name: string): boolean => node.type === "Identifier" && node.name === name;
const isModuleExports = (node: t.Node): boolean =>
  isAccess(node) && isNamed(node.object, "module") && nameOf(node) === "exports";

/** The name that an assignment to this target exports. */
export function commonJsExportAt(target: t.Node): string | undefined {
  if (isModuleExports(target)) return WHOLE;
  const isOnExports = isAccess(target) && (isNamed(target.object, "exports") || isModuleExports(target.object));
  return isOnExports ? nameOf(target) : undefined;
}

export function importedName(specifier: t.ImportDeclaration["specifiers"][number]): string {
  if (specifier.type === "ImportSpecifier") return nameOf(specifier.imported) ?? "";
  return specifier.type === "ImportDefaultSpecifier" ? "default" : WHOLE;
}

function namesDeclaredBy(declaration: t.Node | null | undefined): t.Identifier[] {
  if (declaration?.type === "VariableDeclaration")
    return declaration.declarations.flatMap(({ id }) => namesBoundBy(id));
  return declaration && "id" in declaration ? namesBoundBy(declaration.id) : [];
}

function addNamedExports({ declaration, specifiers, source }: t.ExportNamedDeclaration, links: Links): void {
  for (const node of namesDeclaredBy(declaration)) links.exports.push({ name: node.name, node });
  for (const specifier of specifiers) {
    const local = specifier.type === "ExportSpecifier" ? specifier.local : undefined;
    if (source) links.imports.set(specifier, { source: source.value, name: local?.name ?? WHOLE });
    links.exports.push({ name: nameOf(specifier.exported) ?? "", node: !source && local ? local : specifier });
  }
}

export function readLinks(nodes: readonly t.Node[]): Links {
  const links: Links = { imports: new Map(), exports: [], forwarded: [] };
  const addImport = (node: t.Node, source: t.Node | undefined, name = WHOLE) => {
    if (source?.type === "StringLiteral") links.imports.set(node, { source: source.value, name });
  };
  const addExport = (node: t.Node, name: string | undefined) => {
    if (name !== undefined) links.exports.push({ name, node });
  };

  // A JSON file is one expression.
  if (nodes[0] && nodes[0].type !== "Program") addExport(nodes[0], WHOLE);
  for (const node of nodes) {
    switch (node.type) {
      case "ImportDeclaration":
        for (const specifier of node.specifiers) addImport(specifier.local, node.source, importedName(specifier));
        break;
      case "CallExpression":
        if (node.callee.type === "Import" || isNamed(node.callee, "require")) addImport(node, node.arguments[0]);
        break;
      case "TSImportEqualsDeclaration":
        if ("expression" in node.moduleReference) addImport(node.id, node.moduleReference.expression);
        break;
      case "ExportNamedDeclaration":
        addNamedExports(node, links);
        break;
      case "ExportDefaultDeclaration":
        addExport(namesDeclaredBy(node.declaration)[0] ?? node.declaration, "default");
        break;
      case "ExportAllDeclaration":
        links.forwarded.push(node.source.value);
        break;
      case "TSExportAssignment":
        addExport(node.expression, WHOLE);
        break;
      case "AssignmentExpression":
        addExport(node.right, commonJsExportAt(node.left));
        break;
    }
  }
  return links;
}
