import type { CallNode, ClassNode, Node, RecordNode } from "../../tree/nodes.ts";
import type { Memo } from "../memo.ts";
import { calleeOf, type Callee } from "../modules/calls.ts";
import type { ModuleGraph } from "../modules/graph.ts";
import { Importers } from "../modules/importers.ts";
import type { Names } from "../modules/names.ts";
import { traceInstances, traceValue } from "./follow.ts";
import { MAX_STEPS } from "./trace.ts";
import { Uses } from "./uses.ts";

const partialUses = (): Uses => Object.assign(new Uses(), { isPartial: true });

/** Where values go in one program. Each answer is worked out once. */
export class Flow {
  stepLimit = MAX_STEPS;
  readonly importers: Importers;
  readonly calleeOf: (node: CallNode | RecordNode) => Callee;
  readonly usesOf: (origin: Node) => Uses;
  readonly instanceUsesOf: (owner: ClassNode) => Uses;

  constructor(
    readonly graph: ModuleGraph,
    readonly names: Names,
    memo: Memo,
    includesTests: boolean,
  ) {
    this.importers = new Importers(graph, names, memo, includesTests);
    this.calleeOf = memo.of<CallNode | RecordNode, Callee>(
      (node) => calleeOf(node, names, graph.dialect),
      () => ({ kind: "unseen" }),
    );
    this.usesOf = memo.of((origin: Node) => traceValue(origin, this), partialUses);
    this.instanceUsesOf = memo.of((owner: ClassNode) => traceInstances(owner, this), partialUses);
  }
}
