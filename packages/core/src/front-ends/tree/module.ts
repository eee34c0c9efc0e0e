import type { TextFile } from "../../contract/place.ts";
import { groupBy } from "../../util/group-by.ts";
import { lazily } from "../../util/lazily.ts";
import { descendantsOf, enclosing, isKind, keyOf } from "./navigate.ts";
import type { FunctionNode, Lowered, Node, NodeOf, ReturnNode, Variable } from "./nodes.ts";

/** One lowered file with its indexes. It knows no other file, so it can be kept for as long as its text is the same. */
export class Module {
  readonly nodes: readonly Node[];
  readonly #byKind: Map<Node["kind"], Node[]>;

  constructor(
    readonly file: TextFile,
    readonly lowered: Lowered,
  ) {
    this.nodes = descendantsOf(lowered.body, (child, parent) => (child.parent = parent));
    this.#byKind = groupBy(this.nodes, ({ kind }) => kind);
    for (const node of this.nodes) {
      if (node.kind === "name") node.variable?.references.push(node);
      else if (node.kind === "bind" || node.kind === "parameter") node.variable.definitions.push(node);
      else if (node.kind === "class") node.self.selfOf = node;
    }
  }

  nodesOf<Kind extends Node["kind"]>(kind: Kind): NodeOf<Kind>[] {
    return (this.#byKind.get(kind) ?? []).filter((node) => isKind(node, kind));
  }

  /** The members and undeclared names that could mean another file's export of that name. */
  mentionsOf(name: string): readonly Node[] {
    return this.#mentions().get(name) ?? [];
  }

  exportNamesOf(variable: Variable): string[] {
    return (this.#exports().get(variable) ?? []).map(([name]) => name);
  }

  returnsOf(callee: FunctionNode): readonly ReturnNode[] {
    return this.#returns().get(callee) ?? [];
  }

  readonly #mentions = lazily(() =>
    groupBy(this.nodes, (node) => {
      if (node.kind === "member") return keyOf(node);
      return node.kind === "name" && !node.variable ? node.name : undefined;
    }),
  );

  readonly #exports = lazily(() => groupBy([...this.lowered.exports], ([, variable]) => variable));

  readonly #returns = lazily(() => groupBy(this.nodesOf("return"), (node) => enclosing(node, "function")));
}
