import type { Parser } from "web-tree-sitter";
import type { TextFile } from "../../../contract/place.ts";
import type { Range } from "../../../json/range.ts";
import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import type { ClassNode, Lowered, Node, Variable } from "../../tree/nodes.ts";
import { Scope } from "../../tree/scope.ts";
import { OWN_PACKAGE, packageNameOf } from "../imports.ts";
import { lowerExpression } from "./expressions.ts";
import { lowerFunction } from "./functions.ts";
import { parseGo } from "./parse.ts";
import { lowerStatement } from "./statements.ts";
import { stringIn } from "./strings.ts";
import { lowerName, type GoFileLowering, type GoSurroundings } from "./surroundings.ts";
import { newClass } from "./types.ts";

/** The lines of a declaration, with or without brackets. */
const specsOf = (node: SyntaxNode): SyntaxNode[] =>
  /^(?:import|var|const|type)_(?:declaration|spec_list)$/.test(node.type) ? node.children.flatMap(specsOf) : [node];

class GoLowering implements GoFileLowering {
  readonly types = new Map<string, SyntaxNode | undefined>();
  readonly scalars = new Set<Variable>();
  readonly nested = make.nestingGuard();

  lower(root: SyntaxNode): Lowered {
    const specs = root.children.flatMap(specsOf);
    const ofType = (type: string) => specs.filter((spec) => spec.type === type);
    const declarations = specs.filter(({ type }) => !/^(?:import_spec|method_declaration|package_clause)$/.test(type));

    // Only this file sees its imports, and the whole package sees all else, in any order.
    const imports = new Scope();
    const where = { lowering: this, scope: new Scope(imports) };
    for (const name of declarations.flatMap((each) => childrenIn(each, "name"))) where.scope.declare(textOf(name));
    for (const spec of ofType("type_spec")) this.types.set(textOf(childIn(spec, "name")), childIn(spec, "type"));

    const wildcards: Node[] = [make.importOf(root, OWN_PACKAGE)];
    const bound = ofType("import_spec").flatMap((spec) => {
      const imported = make.importOf(spec, stringIn(childIn(spec, "path")));
      const name = textOf(childIn(spec, "name")) || packageNameOf(imported.specifier);
      if (name !== ".") return make.bind(spec, imports.declare(name), imported);
      wildcards.push(imported);
      return [];
    });
    const body = [...wildcards, ...bound, ...this.statements(declarations, where)];
    addMethods(ofType("method_declaration"), body, where);
    return { body, exports: where.scope.variables, wildcards };
  }

  expression(node: SyntaxNode, where: GoSurroundings): Node {
    return this.nested(() => lowerExpression(node, where)) ?? make.opaque(node);
  }

  statements(nodes: readonly SyntaxNode[], where: GoSurroundings): Node[] {
    return this.nested(() => nodes.flatMap((node) => lowerStatement(node, where))) ?? [];
  }
}

/** Makes each method a field of its struct. Those of a type that another file declares form an extension of it. */
function addMethods(methods: SyntaxNode[], body: Node[], where: GoSurroundings): void {
  const classes = new Map<string, ClassNode>();
  for (const node of body)
    if (node.kind === "bind" && node.value?.kind === "class") classes.set(node.value.name, node.value);
  for (const method of methods) {
    let type = childIn(childIn(method, "receiver")?.children[0], "type");
    while (type && type.type !== "type_identifier") type = type.children[0];
    const name = textOf(type);
    const owner = classes.get(name) ?? {
      ...newClass(method, name, [lowerName(name, type ?? method, where)]),
      isExtension: true,
    };
    if (!classes.has(name)) body.push(owner);
    classes.set(name, owner);
    const value = lowerFunction(method, where, owner.self);
    owner.fields.push({ kind: "field", ...make.placeOf(method), name: textOf(childIn(method, "name")), value });
  }
}

export function lowerGo(parser: Parser, file: TextFile): Lowered | { syntaxError: Range } {
  const root = parseGo(parser, file);
  return "syntaxError" in root ? root : new GoLowering().lower(root);
}
