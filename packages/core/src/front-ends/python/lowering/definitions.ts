// Functions, lambdas and classes.
import { childIn, textOf, type SyntaxNode } from "../../tree-sitter/syntax.ts";
import * as make from "../../tree/build.ts";
import { lastNameOf } from "../../tree/navigate.ts";
import type { ClassNode, FunctionNode, Node, ParameterNode, Variable } from "../../tree/nodes.ts";
import { newVariable, Scope } from "../../tree/scope.ts";
import { bindName, partLowerer, type PythonSurroundings } from "./surroundings.ts";
import { lowerType } from "./types.ts";

/** The decorators that leave a function's arguments and result as they are. */
const TRANSPARENT = /^(?:(?:static|class|abstract)method|(?:cached_)?property|(?:lru_)?cache|override|final)$/;
const GATHERS: Partial<Record<string, ParameterNode["takes"]>> = {
  list_splat_pattern: "items",
  dictionary_splat_pattern: "entries",
};

const decoratorNameOf = (node: Node): string => lastNameOf(node.kind === "call" ? node.callee : node) ?? "";

/** Declares them in `scope`. A method's first one stands for its `receiver`, and takes no argument. */
function lowerParameters(
  node: SyntaxNode,
  where: PythonSurroundings,
  scope: Scope,
  receiver?: Variable,
): ParameterNode[] {
  let named: ParameterNode["takes"] = "one";
  return (childIn(node, "parameters")?.children ?? []).flatMap((written, index): ParameterNode[] => {
    const bare = written.type.endsWith("_parameter") ? (written.children[0] ?? written) : written;
    const gathers = GATHERS[bare.type];
    const name = gathers ? bare.children[0] : bare;
    if (gathers === "items" || written.type === "keyword_separator") named = "keyword";
    if (name?.type !== "identifier") return [];
    if (index === 0 && receiver && !gathers) {
      scope.variables.set(textOf(name), receiver);
      return [];
    }
    const value = childIn(written, "value");
    const fallback = value && where.lowering.expression(value, where);
    const type = gathers ? undefined : lowerType(childIn(written, "type"), where);
    const variable = scope.declare(textOf(name));
    return [{ kind: "parameter", ...make.placeOf(written), variable, takes: gathers ?? named, fallback, type }];
  });
}

/** A `def` or a lambda. */
export function lowerFunction(node: SyntaxNode, where: PythonSurroundings, decorators: Node[] = []): FunctionNode {
  const { lowering, classBody, base } = where;
  const names = decorators.map(decoratorNameOf);
  const owner = node.type === "lambda" || names.includes("staticmethod") ? undefined : classBody;
  const receiver = names.includes("classmethod") ? owner?.variable : owner?.node.self;
  const inner = { lowering, scope: new Scope(where.scope), base };
  const parameters = lowerParameters(node, where, inner.scope, receiver);
  const code = childIn(node, "body");
  const body =
    node.type === "lambda"
      ? [make.returnOf(code ?? node, partLowerer(node, inner)(code))]
      : lowering.statements(code?.children ?? [], inner);
  const type = lowerType(childIn(node, "return_type"), where);
  const isWrapped = names.some((name) => !TRANSPARENT.test(name));
  return { kind: "function", ...make.placeOf(node), parameters, type, decorators, body, isWrapped };
}

function lowerClass(node: SyntaxNode, where: PythonSurroundings, name: string, decorators: Node[]): ClassNode {
  const { lowering, scope } = where;
  const written = (childIn(node, "superclasses")?.children ?? [])
    .filter(({ type }) => type !== "keyword_argument")
    .map((base) => childIn(base, "value") ?? base);
  const bases = written.map(partLowerer(node, where));
  const baseNames = bases.map((base) => lastNameOf(base) ?? "");
  if (baseNames.some((base) => base.endsWith("Settings") || lowering.settingsClasses.has(base))) {
    lowering.settingsClasses.add(name);
  }
  const self = newVariable("self");
  const made: ClassNode = { kind: "class", ...make.placeOf(node), name, self, bases, fields: [], body: [] };
  const classBody = { node: made, variable: where.classBody ? newVariable(name) : scope.declare(name) };
  const inner = { lowering, scope, classBody, base: written[0] };
  made.body = [...decorators, ...lowering.statements(childIn(node, "body")?.children ?? [], inner)];
  return made;
}

/** A `def` or a `class`, with any decorators. */
export function lowerDefinition(written: SyntaxNode, where: PythonSurroundings): Node[] {
  const node = childIn(written, "definition") ?? written;
  const lower = partLowerer(written, where);
  const decorators = written.children.flatMap(({ type, children }) => (type === "decorator" ? lower(children[0]) : []));
  const name = textOf(childIn(node, "name"));
  if (node.type === "class_definition")
    return bindName(node, where, { name, value: lowerClass(node, where, name, decorators) });
  const isGetter = decorators.some((each) => decoratorNameOf(each).endsWith("property"));
  const role = name === "__init__" ? "constructor" : isGetter ? "getter" : undefined;
  return bindName(node, where, { name, value: lowerFunction(node, where, decorators), role });
}
