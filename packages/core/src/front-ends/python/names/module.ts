import type { TextFile } from "../../../contract/front-end.ts";
import { groupBy } from "../../../util/group-by.ts";
import { childIn, codeIn, codeOf, parametersOf, type SyntaxNode } from "../syntax/nodes.ts";

export interface Namespace {
  /** The module, class, function, lambda or comprehension. */
  node: SyntaxNode;
  parent: Namespace | undefined;
  variables: Map<string, Variable>;
  /** The names that `global` and `nonlocal` leave to another namespace. */
  declared: Map<string, "global" | "nonlocal">;
  /** Its `return` statements and `yield` expressions. */
  exits: SyntaxNode[];
}

export interface Variable {
  name: string;
  namespace: Namespace;
  /** Each place that binds or deletes it. None for a builtin, and for a name that `import *` may bring in. */
  definitions: SyntaxNode[];
  references: SyntaxNode[];
}

const WITH_BODY = new Set(["function_definition", "class_definition", "lambda"]);
const PATTERNS = /^(?:pattern_list|expression_list|parenthesized_expression|(?:tuple|list|list_splat)(?:_pattern)?)$/;
const ASSIGNMENTS = new Set(["assignment", "augmented_assignment", "for_statement", "for_in_clause"]);

const isComprehension = ({ type }: SyntaxNode) => type.endsWith("_comprehension") || type === "generator_expression";
const newNamespace = (node: SyntaxNode, parent?: Namespace): Namespace => ({
  node,
  parent,
  variables: new Map(),
  declared: new Map(),
  exits: [],
});

/** What an identifier does in a dotted name, as in `import a.b`, `from a import b` and `case a.b:`. */
function roleInDottedName(identifier: SyntaxNode, dotted: SyntaxNode): "definition" | "reference" | "label" {
  const owner = dotted.parent?.type ?? "";
  if (identifier !== dotted.children[0]) return "label";
  if (owner.includes("import")) return dotted.field === "name" && owner !== "aliased_import" ? "definition" : "label";
  return dotted.children.length === 1 && owner !== "class_pattern" ? "definition" : "reference";
}

/** The names of one file, by Python's rules of scope. */
export class PythonModule {
  readonly top: Namespace;
  /** The module of each `from module import *`. */
  readonly starImports: string[];
  readonly #namespaces = new Map<SyntaxNode, Namespace>();
  readonly #inner = new Map<SyntaxNode, Namespace>();
  readonly #variables = new Map<SyntaxNode, Variable>();
  readonly #targets = new Set<SyntaxNode>();
  readonly #attributes: Map<string | undefined, SyntaxNode[]>;
  readonly #byType: Map<string, SyntaxNode[]>;

  constructor(
    readonly file: TextFile,
    root: SyntaxNode,
    nodes: SyntaxNode[],
  ) {
    this.top = newNamespace(root);
    this.#byType = groupBy(nodes, ({ type }) => type);
    this.#attributes = groupBy(this.nodesOf("attribute"), (node) => codeIn(node, "attribute"));
    this.starImports = this.nodesOf("wildcard_import").flatMap(({ parent }) => codeIn(parent, "module_name") ?? []);
    for (const node of nodes) this.#enter(node);

    const identifiers = groupBy(this.nodesOf("identifier"), (node) => this.#roleOf(node));
    for (const node of identifiers.get("definition") ?? []) this.#link(node, this.#define(node), "definitions");
    for (const node of identifiers.get("reference") ?? []) {
      this.#link(node, this.lookUp(codeOf(node), this.namespaceOf(node)), "references");
    }
  }

  nodesOf(type: string): readonly SyntaxNode[] {
    return this.#byType.get(type) ?? [];
  }

  /** Every `x.name` of the file, whatever `x` is. */
  attributesNamed(name: string): readonly SyntaxNode[] {
    return this.#attributes.get(name) ?? [];
  }

  /** Whether an expression is assigned to or deleted. */
  isTarget(node: SyntaxNode): boolean {
    return this.#targets.has(node);
  }

  variableAt(identifier: SyntaxNode): Variable | undefined {
    return this.#variables.get(identifier);
  }

  namespaceOf(node: SyntaxNode): Namespace {
    return this.#namespaces.get(node) ?? this.top;
  }

  /** The namespace inside a class or a function. */
  namespaceIn(definition: SyntaxNode): Namespace | undefined {
    return this.#inner.get(definition);
  }

  lookUp(name: string, start: Namespace): Variable {
    // A class's names are visible in its body, and not in its methods.
    let seesClass = true;
    for (let space = start; space.parent && space.declared.get(name) !== "global"; space = space.parent) {
      const variable = seesClass || space.node.type !== "class_definition" ? space.variables.get(name) : undefined;
      if (variable) return variable;
      seesClass &&= isComprehension(space.node);
    }
    return this.#variableIn(this.top, name);
  }

  #enter(node: SyntaxNode): void {
    const { parent, type, field } = node;
    if (!parent) return;
    const inner = field === "body" || isComprehension(parent) ? this.#inner.get(parent) : undefined;
    const space = inner ?? this.#namespaces.get(parent) ?? this.top;
    if (!this.#namespaces.has(node)) this.#namespaces.set(node, space);

    const isTarget =
      (field === "left" && ASSIGNMENTS.has(parent.type)) ||
      (field === "name" && parent.type === "named_expression") ||
      parent.type === "as_pattern_target" ||
      parent.type === "delete_statement" ||
      (this.#targets.has(parent) && PATTERNS.test(parent.type));
    if (isTarget) this.#targets.add(node);

    if (WITH_BODY.has(type) || isComprehension(node)) {
      const own = newNamespace(node, space);
      this.#inner.set(node, own);
      for (const { name } of parametersOf(node)) {
        this.#namespaces.set(name, own);
        this.#targets.add(name);
      }
    } else if (type === "return_statement" || type === "yield") space.exits.push(node);
    else if (parent.type === "global_statement") space.declared.set(codeOf(node), "global");
    else if (parent.type === "nonlocal_statement") space.declared.set(codeOf(node), "nonlocal");
  }

  #roleOf(identifier: SyntaxNode): "definition" | "reference" | "label" {
    const { parent, field } = identifier;
    if (!parent || field === "attribute") return "label";
    // `skills: list` declares a name, and gives it no value.
    if (this.isTarget(identifier)) {
      return parent.type === "assignment" && !childIn(parent, "right") ? "label" : "definition";
    }
    switch (parent.type) {
      case "dotted_name":
        return roleInDottedName(identifier, parent);
      case "keyword_argument":
        return field === "name" ? "label" : "reference";
      case "function_definition":
      case "class_definition":
      case "aliased_import":
      case "splat_pattern":
        return "definition";
      case "as_pattern":
        return identifier === parent.children[0] ? "reference" : "definition";
      case "keyword_pattern":
      case "global_statement":
      case "nonlocal_statement":
        return "label";
      default:
        return "reference";
    }
  }

  #define(identifier: SyntaxNode): Variable {
    const name = codeOf(identifier);
    let space = this.namespaceOf(identifier);
    while (space.parent && identifier.parent?.type === "named_expression" && isComprehension(space.node)) {
      space = space.parent;
    }
    while (space.parent && space.declared.get(name) === "nonlocal") space = space.parent;
    return this.#variableIn(space.declared.get(name) === "global" ? this.top : space, name);
  }

  #variableIn(namespace: Namespace, name: string): Variable {
    let variable = namespace.variables.get(name);
    if (!variable) namespace.variables.set(name, (variable = { name, namespace, definitions: [], references: [] }));
    return variable;
  }

  #link(identifier: SyntaxNode, variable: Variable, list: "definitions" | "references"): void {
    this.#variables.set(identifier, variable);
    variable[list].push(identifier);
  }
}
