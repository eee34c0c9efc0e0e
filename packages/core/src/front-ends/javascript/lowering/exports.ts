import type { Lowered, Node, Variable } from "../../tree/nodes.ts";
import { newVariable } from "../../tree/scope.ts";

/** What a file or a namespace exports, while it is lowered. */
export class Exports {
  readonly values = new Map<string, Variable>();
  readonly types = new Map<string, Variable>();
  readonly reexports: Node[] = [];
  /** Set once `exports.a` is assigned to. */
  isCommonJs = false;

  /** `whole` stands for `module.exports`, in a file that replaces that object. */
  constructor(readonly whole?: Variable) {}

  /** The variable of an export that has no name inside the file. */
  variableFor(name: string): Variable {
    const variable = this.values.get(name) ?? newVariable(name);
    this.values.set(name, variable);
    return variable;
  }

  /** A value hides the type of its name. */
  toLowered(body: Node[]): Lowered {
    const { whole, reexports } = this;
    const exports = new Map([...this.types, ...this.values]);
    if (whole) exports.set("default", whole);
    return { body, exports, whole, reexports };
  }
}
