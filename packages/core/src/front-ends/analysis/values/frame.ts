import type { CallNode, FunctionNode, Node } from "../../tree/nodes.ts";
import type { Flow } from "../uses/flow.ts";
import type { Evaluate, Evaluated } from "./evaluated.ts";

/** Where expressions are evaluated: in one call of a function, or else for the program as a whole. */
export interface Frame {
  flow: Flow;
  evaluate: Evaluate;
  /** The frame of no call in particular. There, a parameter is known only if every caller agrees. */
  top: () => Frame;
  call?: { node: CallNode | undefined; callee: FunctionNode; caller: Frame };
  /** The value that a function returns. Without a call, it is a getter. */
  resultOf(callee: FunctionNode, call: CallNode | undefined, at: Node): Evaluated;
}
