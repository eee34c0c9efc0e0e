import { childIn, childrenIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { entriesOf, keyOf, lastNameOf, positionalOf } from "../../tree/navigate.ts";
import type { ClassNode, FieldNode, FunctionNode, Lowered, Node, Variable } from "../../tree/nodes.ts";
import { newVariable, referenceTo, Scope } from "../../tree/scope.ts";
import { assign, lowerExpression, lowerFunction, lowerType, type Surroundings } from "./expressions.ts";

/** The decorators that leave a function's arguments and result as they are. */
const TRANSPARENT = /^(?:(?:static|class|abstract)method|(?:cached_)?property|(?:lru_)?cache|override|final)$/;
const BRANCHES = /^(?:(?:if|while|try|match)_statement|(?:elif|else|finally|except|except_group|case)_clause)$/;

const decoratorName = (node: Node): string => lastNameOf(node.kind === "call" ? node.callee : node) ?? "";

/** Lowers the statements of one file. */
export class PythonLowering {
  readonly #top = new Scope();
  readonly #wildcards: Node[] = [];
  #nesting = 0;

  lower(root: SyntaxNode): Lowered {
    const body = this.#all(root, { scope: this.#top });
    this.#top.finish();
    return { body, exports: this.#top.variables, wildcards: this.#wildcards, reexports: this.#wildcards };
  }

  readonly #all = (node: SyntaxNode | undefined, where: Surroundings): Node[] => {
    if (!node || this.#nesting >= make.MAX_NESTING) return [];
    this.#nesting++;
    const body = node.children.flatMap((child) => this.#statement(child, where));
    this.#nesting--;
    return body;
  };

  #statement(node: SyntaxNode, where: Surroundings): Node | Node[] {
    const lower = (child: SyntaxNode | undefined) => lowerExpression(child, where, node);
    const { type, children } = node;
    if (BRANCHES.test(type)) return this.#branch(node, where);
    switch (type) {
      case "expression_statement":
      case "block":
      case "with_statement":
      case "with_clause":
      case "with_item":
        return this.#all(node, where);
      case "assignment":
        return this.#assignment(node, where);
      case "augmented_assignment":
        return this.#update(node, where);
      case "as_pattern":
        return assign(children[1], make.opaque(node, [lower(children[0])], "tests"), where, node);
      case "for_statement": {
        const source = lower(childIn(node, "right"));
        const loop = assign(childIn(node, "left"), make.member(source, source), where, node);
        return make.block(node, [...loop, ...children.slice(2).flatMap((child) => this.#statement(child, where))]);
      }
      case "case_pattern":
        return capturesIn(node).flatMap((name) => assign(name, make.opaque(name), where, name));
      case "return_statement":
        return children[0] ? make.returnOf(node, lower(children[0])) : [];
      case "delete_statement":
        return (children[0]?.type === "expression_list" ? children[0].children : children).map((child) => {
          const target = lower(child);
          return target.kind === "member" ? make.write(node, target) : make.opaque(node, [target], "tests");
        });
      case "assert_statement":
      case "raise_statement":
        return make.opaque(node, children.map(lower), "tests");
      case "global_statement":
      case "nonlocal_statement":
        for (const name of children.map(textOf)) {
          const outer = type === "global_statement" ? undefined : where.scope.outer?.lookUp(name);
          where.scope.variables.set(name, outer ?? this.#top.declare(name));
        }
        return [];
      case "import_statement":
      case "import_from_statement":
        return this.#import(node, where);
      case "decorated_definition":
        return this.#definition(
          childIn(node, "definition") ?? node,
          where,
          children.slice(0, -1).map((each) => lower(each.children[0])),
        );
      case "function_definition":
      case "class_definition":
        return this.#definition(node, where, []);
      default:
        return lower(node);
    }
  }

  /** An `else` is no part of the block that its condition guards. */
  #branch(node: SyntaxNode, where: Surroundings): Node[] {
    const condition = childIn(node, "condition");
    const isClause = ({ type }: SyntaxNode) => BRANCHES.test(type);
    const body = { ...node, children: node.children.filter((child) => child !== condition && !isClause(child)) };
    return [
      make.block(node, this.#all(body, where), condition && lowerExpression(condition, where, node)),
      ...node.children.filter(isClause).flatMap((clause) => this.#branch(clause, where)),
    ];
  }

  #assignment(node: SyntaxNode, where: Surroundings): Node[] {
    const targets = [childIn(node, "left")];
    let right = childIn(node, "right");
    for (; right?.type === "assignment"; right = childIn(right, "right")) targets.push(childIn(right, "left"));
    const [target] = targets;
    const type = lowerType(childIn(node, "type"), where);
    const value = right && lowerExpression(right, where, node);
    if (where.classBody && target?.type === "identifier") {
      where.classBody.fields.push(fieldOf(target, value, type, where.classBody));
      return [];
    }
    if (!value)
      return target?.type === "identifier"
        ? [make.bind(node, where.scope.declare(textOf(target)), undefined, type)]
        : [];
    if (targets.length === 1) return assign(target, value, where, node, type);
    const shared = newVariable(textOf(target));
    return [
      make.bind(node, shared, value),
      ...targets.flatMap((each) => assign(each, referenceTo(shared, node), where, node)),
    ];
  }

  /** `x += y` extends a list in place, and rebinds anything else. */
  #update(node: SyntaxNode, where: Surroundings): Node[] {
    const [left, right] = [childIn(node, "left"), childIn(node, "right")];
    const method = textOf(childIn(node, "operator")) === "|=" ? "update" : "extend";
    const target = lowerExpression(left, where, node);
    const inPlace = make.call(node, make.member(node, target, method), [lowerExpression(right, where, node)]);
    const isContainer = left?.type !== "attribute" && /^(?:list|dictionary)/.test(right?.type ?? "");
    return isContainer ? [inPlace] : [inPlace, ...assign(left, make.opaque(node), where, node)];
  }

  #import(node: SyntaxNode, { scope }: Surroundings): Node[] {
    const from = childIn(node, "module_name");
    if (from && node.children.some(({ type }) => type === "wildcard_import")) {
      const source = make.importOf(node, textOf(from));
      this.#wildcards.unshift(source);
      // It may replace any name that is bound so far.
      const replaced = scope === this.#top && !textOf(from).startsWith("a2a.") ? [...scope.variables.values()] : [];
      return [
        source,
        ...replaced
          .filter(({ name }) => name === name.toUpperCase())
          .map((each) => make.bind(node, each, make.opaque(node))),
      ];
    }
    return childrenIn(node, "name").map((each) => {
      const [name, alias] = [textOf(childIn(each, "name") ?? each), textOf(childIn(each, "alias"))];
      if (from)
        return make.bind(
          each,
          scope.declare(alias || name),
          make.member(each, make.importOf(node, textOf(from)), name),
        );
      const bound = alias ? name : name.replace(/\..*/s, "");
      return make.bind(each, scope.declare(alias || bound), make.importOf(each, bound));
    });
  }

  #definition(node: SyntaxNode, where: Surroundings, decorators: Node[]): Node[] {
    const name = textOf(childIn(node, "name"));
    const { classBody } = where;
    const variable = classBody ? newVariable(name) : where.scope.declare(name);
    const value =
      node.type === "class_definition"
        ? this.#class(node, where, variable, decorators)
        : this.#function(node, where, decorators);
    if (!classBody) return [make.bind(node, variable, value)];
    const isGetter = decorators.some((each) => decoratorName(each).endsWith("property"));
    const role = name === "__init__" ? "constructor" : isGetter ? "getter" : undefined;
    classBody.fields.push({ kind: "field", ...make.placeOf(node), name, value, role });
    return [];
  }

  readonly #classVariables = new Map<ClassNode, Variable>();

  #function(node: SyntaxNode, where: Surroundings, decorators: Node[]): FunctionNode {
    const names = decorators.map(decoratorName);
    const { classBody } = where;
    const first = classBody && (names.includes("classmethod") ? this.#classVariables.get(classBody) : classBody.self);
    const declareFirst =
      first && !names.includes("staticmethod")
        ? (scope: Scope, name: string) => scope.variables.set(name, first)
        : undefined;
    const lowered = lowerFunction(node, where, this.#all, declareFirst);
    return { ...lowered, decorators, isWrapped: names.some((name) => !TRANSPARENT.test(name)) };
  }

  #class(node: SyntaxNode, where: Surroundings, variable: Variable, decorators: Node[]): ClassNode {
    const written = (childIn(node, "superclasses")?.children ?? []).filter(({ type }) => type !== "keyword_argument");
    const bases = written.map((base) => lowerExpression(childIn(base, "value") ?? base, where, node));
    const made: ClassNode = {
      kind: "class",
      ...make.placeOf(node),
      name: variable.name,
      self: newVariable("self"),
      bases,
      fields: [],
      body: decorators,
    };
    this.#classVariables.set(made, variable);
    made.body.push(...this.#all(childIn(node, "body"), { scope: where.scope, classBody: made, base: written[0] }));
    return made;
  }
}

/** The names that a `case` binds. A class's name and a dotted constant bind none. */
function capturesIn(pattern: SyntaxNode): SyntaxNode[] {
  const nodes = [pattern];
  for (const { type, children } of nodes) {
    const isConstant = type === "dotted_name" && children.length > 1;
    if (!isConstant) nodes.push(...children.slice(type === "class_pattern" || type === "keyword_pattern" ? 1 : 0));
  }
  return nodes.filter(({ type }) => type === "identifier");
}

/** Reads pydantic's `Field(…)` and a dataclass's `field(…)` for the default and the alias. */
function fieldOf(name: SyntaxNode, value: Node | undefined, type: Node | undefined, { bases }: ClassNode): FieldNode {
  const role = bases.some((base) => lastNameOf(base)?.endsWith("Settings")) ? "setting" : undefined;
  const field: FieldNode = { kind: "field", ...make.placeOf(name), name: textOf(name), value, type, role };
  if (value?.kind !== "call" || lastNameOf(value.callee)?.toLowerCase() !== "field") return field;
  const option = (pattern: RegExp) => entriesOf(value).find((entry) => pattern.test(keyOf(entry) ?? ""))?.value;
  const [alias, factory] = [option(/^(?:serialization_)?alias$/), option(/^default_factory$/)];
  const given = option(/^default$/) ?? positionalOf(value).find(({ kind }) => kind !== "opaque");
  const wire = alias?.kind === "literal" ? { name: String(alias.value) } : undefined;
  return { ...field, value: given ?? (factory && make.call(value, factory, [])), wire };
}
