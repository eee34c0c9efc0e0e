import type * as t from "@babel/types";
import { codeIn, isAccess, isFunction, namesBoundBy } from "./nodes.ts";

/** One name in one scope. */
export interface Binding {
  declarations: t.Identifier[];
  references: t.Identifier[];
}

interface Scope {
  bindings: Map<string, Binding>;
  outer: Scope | undefined;
  /** Whether `var` declares its names here. */
  holdsVars: boolean;
}

export interface Scopes {
  /** In order of position, each before those inside it. */
  nodes: t.Node[];
  parents: Map<t.Node, t.Node>;
  /** For each identifier that declares a name or refers to one. A global has none. */
  bindings: Map<t.Node, Binding>;
}

const VAR_SCOPES = new Set(["Program", "StaticBlock", "TSModuleBlock"]);
const BLOCK_SCOPES = new Set([
  ...["BlockStatement", "SwitchStatement", "CatchClause", "ClassExpression", "TSEnumDeclaration"],
  ...["ForStatement", "ForInStatement", "ForOfStatement"],
]);

function scopeInside(node: t.Node, outer: Scope): Scope {
  const holdsVars = isFunction(node) || VAR_SCOPES.has(node.type);
  return holdsVars || BLOCK_SCOPES.has(node.type) ? { bindings: new Map(), outer, holdsVars } : outer;
}

const varScopeOf = (scope: Scope): Scope => (scope.holdsVars || !scope.outer ? scope : varScopeOf(scope.outer));

/** The patterns that a node declares, each with the scope that it declares them in. */
function declarationsIn(node: t.Node, outer: Scope, inner: Scope): [t.Node | null | undefined, Scope][] {
  const into = (scope: Scope, patterns: (t.Node | null | undefined)[]) =>
    patterns.map((pattern): [typeof pattern, Scope] => [pattern, scope]);
  switch (node.type) {
    case "VariableDeclaration":
      return node.declarations.map(({ id }) => [id, node.kind === "var" ? varScopeOf(outer) : outer]);
    case "ImportDeclaration":
      return node.specifiers.map(({ local }) => [local, outer]);
    case "FunctionDeclaration":
      return [[node.id, outer], ...into(inner, node.params)];
    case "FunctionExpression":
      return into(inner, [node.id, ...node.params]);
    case "TSEnumDeclaration":
      return [[node.id, outer], ...node.members.map(({ id }): [t.Node, Scope] => [id, inner])];
    case "ClassDeclaration":
    case "ClassExpression":
    case "TSImportEqualsDeclaration":
      return [[node.id, inner]];
    case "CatchClause":
      return [[node.param, inner]];
    default:
      return isFunction(node) ? into(inner, node.params) : [];
  }
}

function isReference(node: t.Identifier, parent: t.Node | undefined): boolean {
  if (!parent || parent.type === "PrivateName" || parent.type === "ImportSpecifier" || "label" in parent) return false;
  if (isAccess(parent)) return parent.object === node || parent.computed;
  if (parent.type === "ExportSpecifier") return parent.local === node;
  return !("key" in parent && parent.key === node) || ("computed" in parent && parent.computed === true);
}

function lookUp(name: string, innermost: Scope): Binding | undefined {
  let scope: Scope | undefined = innermost;
  while (scope && !scope.bindings.has(name)) scope = scope.outer;
  return scope?.bindings.get(name);
}

/** Ties each name to its declaration. It keeps its own stack, since a chain of calls can be any length. */
export function readScopes(root: t.Node): Scopes {
  const scopes: Scopes = { nodes: [], parents: new Map(), bindings: new Map() };
  const references: [t.Identifier, Scope][] = [];
  const pending: [t.Node, Scope][] = [[root, { bindings: new Map(), outer: undefined, holdsVars: true }]];

  const declare = (name: t.Identifier, { bindings }: Scope) => {
    const binding = bindings.get(name.name) ?? { declarations: [], references: [] };
    binding.declarations.push(name);
    bindings.set(name.name, binding);
    scopes.bindings.set(name, binding);
  };

  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, outer] = next;
    const inner = scopeInside(node, outer);
    scopes.nodes.push(node);
    for (const [pattern, scope] of declarationsIn(node, outer, inner)) {
      for (const name of namesBoundBy(pattern)) declare(name, scope);
    }
    if (node.type === "Identifier" && !scopes.bindings.has(node) && isReference(node, scopes.parents.get(node))) {
      references.push([node, outer]);
    }
    for (const child of codeIn(node).reverse()) {
      scopes.parents.set(child, node);
      pending.push([child, inner]);
    }
  }

  // A declaration may follow its use.
  for (const [reference, scope] of references) {
    const binding = lookUp(reference.name, scope);
    binding?.references.push(reference);
    if (binding) scopes.bindings.set(reference, binding);
  }
  return scopes;
}
