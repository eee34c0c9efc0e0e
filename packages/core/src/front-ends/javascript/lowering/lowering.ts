import type * as t from "@babel/types";
import type { TextFile } from "../../../contract/front-end.ts";
import * as make from "../../tree/build.ts";
import type { Lowered, Node, Variable } from "../../tree/nodes.ts";
import { newVariable, Scope } from "../../tree/scope.ts";
import { assign, lowerClass, lowerEnum, lowerFunction } from "./declarations.ts";
import { lowerAssignment, lowerExpression } from "./expressions.ts";
import { spanOf } from "./parse.ts";
import { childrenOf, nameOf, type Surroundings } from "./surroundings.ts";
import { lowerInterface, lowerType, typeKey } from "./types.ts";

/** The name under which `module.exports` itself is kept. */
const WHOLE = "";

const inBlock = (where: Surroundings): Surroundings => ({ ...where, scope: new Scope(where.scope) });

/** Lowers the statements of one file. */
export class ScriptLowering {
  readonly #exports = new Map<string, Variable>();
  readonly #reexports: Node[] = [];
  #nesting = 0;

  constructor(private readonly file: TextFile) {}

  lower(root: t.Node): Lowered {
    const scope = new Scope();
    const at = (node: t.Node) => ({ file: this.file, range: spanOf(node) });
    const where: Surroundings = {
      scope,
      functionScope: scope,
      at,
      expression: (node, inner) => this.#nested(() => lowerExpression(node, inner)) ?? make.opaque(at(node)),
      statement: (node, inner) => this.#nested(() => this.#statement(node, inner)) ?? [],
      exported: (name) => this.#exported(name),
    };
    const body =
      root.type === "Program"
        ? root.body.flatMap((statement) => where.statement(statement, where))
        : [make.bind(at(root), this.#exported(WHOLE), where.expression(root, where))];
    scope.finish();
    const whole = this.#exports.get(WHOLE);
    if (whole) this.#exports.set("default", whole).delete(WHOLE);
    return { body, exports: this.#exports, whole, reexports: this.#reexports };
  }

  #nested<Result>(lower: () => Result): Result | undefined {
    if (this.#nesting >= make.MAX_NESTING) return undefined;
    this.#nesting++;
    const result = lower();
    this.#nesting--;
    return result;
  }

  #exported(name: string): Variable {
    const variable = this.#exports.get(name) ?? newVariable(name);
    this.#exports.set(name, variable);
    return variable;
  }

  #statement(node: t.Node, where: Surroundings): Node[] {
    const { scope } = where;
    const place = where.at(node);
    const lower = (child: t.Node) => where.expression(child, where);
    const branch = (body: t.Node, test?: t.Node) =>
      make.block(where.at(body), where.statement(body, where), test && lower(test));
    switch (node.type) {
      case "ExpressionStatement":
        return node.expression.type === "AssignmentExpression"
          ? lowerAssignment(node.expression, where)
          : [lower(node.expression)];
      case "VariableDeclaration":
        return node.declarations.flatMap(({ id, init }) =>
          assign(id, init ? lower(init) : undefined, where, node.kind === "var" ? where.functionScope : scope),
        );
      case "FunctionDeclaration":
        return [make.bind(place, scope.declare(node.id?.name ?? "default"), lowerFunction(node, where))];
      case "ClassDeclaration":
        return [make.bind(place, scope.declare(node.id?.name ?? "default"), lowerClass(node, where))];
      case "TSEnumDeclaration":
        return [make.bind(place, scope.declare(node.id.name), lowerEnum(node, where))];
      case "TSInterfaceDeclaration":
        return [
          this.#type(node.id, lowerInterface(node, node.id.name, node.body.body, node.extends ?? [], where), where),
        ];
      case "TSTypeAliasDeclaration": {
        const type = lowerType(node.typeAnnotation, where);
        return [this.#type(node.id, type?.kind === "class" ? { ...type, name: node.id.name } : type, where)];
      }
      case "ReturnStatement":
        return node.argument ? [make.returnOf(place, lower(node.argument))] : [];
      case "BlockStatement":
      case "TSModuleBlock": {
        const inner = inBlock(where);
        return node.body.flatMap((statement) => where.statement(statement, inner));
      }
      case "IfStatement":
        return [branch(node.consequent, node.test), ...(node.alternate ? [branch(node.alternate)] : [])];
      case "SwitchCase":
        return [
          make.block(
            place,
            node.consequent.flatMap((each) => where.statement(each, where)),
            node.test ? lower(node.test) : undefined,
          ),
        ];
      case "ForOfStatement":
      case "ForInStatement":
      case "CatchClause":
        return [this.#withVariable(node, inBlock(where))];
      case "ImportDeclaration":
        return node.specifiers.map((each) =>
          make.bind(where.at(each), scope.declare(each.local.name), this.#imported(each, node.source, where)),
        );
      case "ExportAllDeclaration":
        this.#reexports.push(make.importOf(place, node.source.value));
        return this.#reexports.slice(-1);
      case "ExportDefaultDeclaration":
      case "ExportNamedDeclaration":
        return this.#export(node, where);
      case "TSExportAssignment":
        return [make.bind(place, this.#exported(WHOLE), lower(node.expression))];
      case "TSDeclareFunction":
        return [];
      default: {
        if (!/Statement$|Declaration$/.test(node.type)) return [make.opaque(place, [lower(node)], "reads")];
        const inner = inBlock(where);
        return [
          make.block(
            place,
            childrenOf(node).flatMap((child) => where.statement(child, inner)),
          ),
        ];
      }
    }
  }

  #type(id: t.Identifier, type: Node | undefined, where: Surroundings): Node {
    const variable = where.scope.declare(typeKey(id.name));
    variable.name = id.name;
    return make.bind(where.at(id), variable, type);
  }

  /** A loop or a handler, with the variable that it sets. */
  #withVariable(node: t.ForOfStatement | t.ForInStatement | t.CatchClause, where: Surroundings): Node {
    const place = where.at(node);
    const left = node.type === "CatchClause" ? node.param : node.left;
    const value =
      node.type === "CatchClause"
        ? make.opaque(place)
        : make.member(where.at(node.right), where.expression(node.right, where));
    const declared =
      left?.type === "VariableDeclaration" ? left.declarations[0]?.id : node.type === "CatchClause" ? left : undefined;
    const target = declared ?? left;
    const head = target ? assign(target, value, where, declared ? where.scope : undefined) : [];
    return make.block(place, [...head, ...where.statement(node.body, where)]);
  }

  #imported(specifier: t.Node, source: t.StringLiteral, where: Surroundings): Node {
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

  #export(node: t.ExportDefaultDeclaration | t.ExportNamedDeclaration, where: Surroundings): Node[] {
    const { declaration } = node;
    const { scope } = where;
    if (declaration?.type.endsWith("Declaration") || declaration?.type === "TSDeclareFunction") {
      const lowered = where.statement(declaration, where);
      for (const { variable } of lowered.filter((each) => each.kind === "bind")) {
        const name = node.type === "ExportDefaultDeclaration" ? "default" : variable.name;
        if (name !== "" && !this.#exports.has(name)) this.#exports.set(name, variable);
      }
      return lowered;
    }
    if (node.type === "ExportDefaultDeclaration")
      return [make.bind(where.at(node), this.#exported("default"), where.expression(node.declaration, where))];
    return node.specifiers.flatMap((each) => {
      const name = nameOf(each.exported) ?? "";
      if (node.source) return make.bind(where.at(each), this.#exported(name), this.#imported(each, node.source, where));
      const local = each.type === "ExportSpecifier" ? each.local.name : name;
      scope.defer(() =>
        this.#exports.set(name, scope.lookUp(local) ?? scope.lookUp(typeKey(local)) ?? newVariable(name)),
      );
      return [];
    });
  }
}
