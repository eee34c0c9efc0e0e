import type { Place } from "../../contract/place.ts";
import type { NameNode, Variable } from "./nodes.ts";

/** A variable that no scope holds, such as one for a value that is unpacked. */
export const newVariable = (name: string): Variable => ({ name, definitions: [], references: [] });

export const referenceTo = (variable: Variable, { file, range }: Place): NameNode => ({
  kind: "name",
  name: variable.name,
  variable,
  file,
  range,
});

/** The names of one scope, while a file is lowered. */
export class Scope {
  readonly variables = new Map<string, Variable>();
  readonly #deferred: (() => void)[];

  constructor(readonly outer?: Scope) {
    this.#deferred = outer ? outer.#deferred : [];
  }

  /** The same variable for each declaration of a name. */
  declare(name: string): Variable {
    const variable = this.variables.get(name) ?? newVariable(name);
    this.variables.set(name, variable);
    return variable;
  }

  /** Among what is declared so far. */
  lookUp(name: string): Variable | undefined {
    return this.variables.get(name) ?? this.outer?.lookUp(name);
  }

  /** A name that `finish` ties to its variable, since the declaration may come later in the file. */
  reference(name: string, { file, range }: Place): NameNode {
    const node: NameNode = { kind: "name", name, file, range, variable: undefined };
    this.defer(() => (node.variable = this.lookUp(name)));
    return node;
  }

  defer(resolve: () => void): void {
    this.#deferred.push(resolve);
  }

  /** Call it once, when the whole file is lowered. */
  finish(): void {
    for (const resolve of this.#deferred) resolve();
  }
}
