import { headOf, keyOf, positionalOf, withoutCasts } from "../../tree/navigate.ts";
import type { CallNode, ClassNode, FunctionNode, Node, ParameterNode, RecordNode } from "../../tree/nodes.ts";
import type { Dialect } from "../dialect.ts";
import type { LibraryRow } from "../library.ts";
import type { Names } from "./names.ts";

export interface LibraryCall {
  kind: "library";
  row: LibraryRow;
  /** The object of a method, or the argument that a function acts on. */
  subject: Node | undefined;
  operands: Node[];
}

/** What a call runs, or what a record makes. */
export type Callee =
  | { kind: "function"; node: FunctionNode; instanceOf?: ClassNode }
  /** It makes an object that holds its arguments. A record without a type has neither a class nor a path. */
  | { kind: "data"; instanceOf?: ClassNode; path?: string }
  | LibraryCall
  /** Without a path, it may be code of the repository that cannot be told. */
  | { kind: "unseen"; path?: string };

export function calleeOf(node: CallNode | RecordNode, names: Names, { library, sdk }: Dialect): Callee {
  const head = headOf(node);
  const instanceOf = names.classNamedBy(head);
  const path = instanceOf ? names.lineageOf(instanceOf).externalBase : names.pathOf(head);
  if (node.kind === "record") return { kind: "data", instanceOf, path };

  const own = names.functionCalledBy(node);
  if (own) return { kind: "function", node: own, instanceOf };
  if (instanceOf || (path !== undefined && sdk.isDataClass(path))) return { kind: "data", instanceOf, path };

  const callee = withoutCasts(node.callee);
  const method = callee.kind === "member" ? keyOf(callee) : undefined;
  for (const row of library) {
    if (row.arity !== undefined && row.arity !== node.items.length) continue;
    const isFunction = path !== undefined && row.function?.test(path) === true;
    if (!isFunction && (method === undefined || !row.method?.test(method))) continue;
    const isOnObject = !isFunction && row.subject === undefined && callee.kind === "member";
    const subject = isOnObject ? callee.object : positionalOf(node)[row.subject ?? 0];
    return { kind: "library", row, subject, operands: node.items.filter((item) => item !== subject) };
  }
  return { kind: "unseen", path };
}

/** The parameter that takes an argument. None for a spread, and for what follows a spread of items. */
export function parameterFor({ parameters }: FunctionNode, call: CallNode, argument: Node): ParameterNode | undefined {
  const taking = (takes: ParameterNode["takes"]) => parameters.filter((parameter) => parameter.takes === takes);
  if (argument.kind === "entry") {
    const key = keyOf(argument);
    return (
      [...taking("one"), ...taking("keyword")].find(({ variable }) => variable.name === key) ?? taking("entries")[0]
    );
  }
  const upToIt = positionalOf(call).slice(0, positionalOf(call).indexOf(argument) + 1);
  if (upToIt.length === 0 || upToIt.some(({ kind }) => kind === "spread")) return undefined;
  return taking("one")[upToIt.length - 1] ?? taking("items")[0];
}
