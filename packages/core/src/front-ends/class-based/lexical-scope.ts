// The scope rules that Java and C# share: a bare name is a local, a member of a class around it, or an import.
import type { Place } from "../../contract/place.ts";
import { textOf, type SyntaxNode } from "../tree-sitter/syntax.ts";
import * as make from "../tree/build.ts";
import type { ClassNode, Node, Variable } from "../tree/nodes.ts";
import { newVariable, referenceTo } from "../tree/scope.ts";

/** A value, a method and a type may have the same name. */
export type NameKind = "value" | "method" | "type";

/** Makes the expression that a name stands for, at one of its uses. */
export type Meaning = (at: Place) => Node;

/** One language's syntax. The other modules recurse through it, so that their imports point one way. */
export interface Grammar {
  /** `target` is the type that the value is declared with. */
  expression(node: SyntaxNode, where: LexicalScope, target: SyntaxNode | undefined): Node;
  statement(node: SyntaxNode, where: LexicalScope): Node | Node[];
  /** None for a type that says nothing about a card, such as `int` or `var`. */
  type(node: SyntaxNode, where: LexicalScope): Node | undefined;
}

/** The state of one file's lowering. */
export class CompilationUnit {
  /** The file's top-level types. */
  readonly exports = new Map<string, Variable>();
  /** The packages whose types need no prefix, the nearest first. */
  readonly wildcards: Node[] = [];
  /** The classes whose members need no prefix: `import static a.B.*` and `using static A.B`. */
  readonly staticImports: Meaning[] = [];
  /** The assignments inside the expression that is being lowered. They go before its statement. */
  effects: Node[] = [];
  readonly nested = make.nestingGuard();

  constructor(readonly grammar: Grammar) {}
}

/** A name that the file does not declare. A wildcard may bring it. */
export const freeName = (name: string, at: Place): Node => ({ kind: "name", name, ...make.placeOf(at) });

/** Where a name is looked up, in order. */
const LOOK_UPS: Record<NameKind, NameKind[]> = {
  value: ["value", "method", "type"],
  method: ["method", "value"],
  type: ["type"],
};

/** Where code stands. */
export class LexicalScope {
  readonly #meanings = new Map<string, Meaning>();

  /** `result` is the type that a `return` gives here. */
  constructor(
    readonly file: CompilationUnit,
    private readonly outer?: LexicalScope,
    readonly owner?: ClassNode,
    readonly result?: SyntaxNode,
  ) {}

  inBlock(): LexicalScope {
    return new LexicalScope(this.file, this, this.owner, this.result);
  }

  inFunction(result: SyntaxNode | undefined): LexicalScope {
    return new LexicalScope(this.file, this, this.owner, result);
  }

  inClass(owner: ClassNode): LexicalScope {
    return new LexicalScope(this.file, this, owner);
  }

  define(kind: NameKind, name: string, meaning: Meaning): void {
    this.#meanings.set(`${kind} ${name}`, meaning);
  }

  declare(kind: NameKind, name: string): Variable {
    const variable = newVariable(name);
    this.define(kind, name, (at) => referenceTo(variable, at));
    return variable;
  }

  /** None for a name that the file does not declare. */
  lookUp(kind: NameKind, name: string, at: Place): Node | undefined {
    for (const each of LOOK_UPS[kind]) {
      const meaning = this.#meaningOf(`${each} ${name}`);
      if (meaning) return meaning(at);
    }
    return undefined;
  }

  #meaningOf(key: string): Meaning | undefined {
    return this.#meanings.get(key) ?? (this.outer ? this.outer.#meaningOf(key) : undefined);
  }

  /** A name before a dot, or a type. */
  qualifier(kind: NameKind, name: string, at: Place): Node {
    return this.lookUp(kind, name, at) ?? freeName(name, at);
  }

  /** A name by itself. If the file does not declare it, it is inherited or comes from a static import. */
  name(kind: NameKind, name: string, at: Place): Node {
    const declared = this.lookUp(kind, name, at);
    if (declared) return declared;
    const holders = [
      ...(this.owner?.bases.length ? [this.self(at)] : []),
      ...this.file.staticImports.map((of) => of(at)),
    ];
    const [only, ...others] = holders.map((holder) => make.member(at, holder, name));
    if (!only) return this.qualifier(kind, name, at);
    return others.length === 0 ? only : make.choice(at, [only, ...others], make.opaque(at));
  }

  /** What stands before a dot. */
  object(node: SyntaxNode): Node {
    return node.type === "identifier" ? this.qualifier("value", textOf(node), node) : this.expression(node, node);
  }

  self(at: Place): Node {
    return this.owner ? referenceTo(this.owner.self, at) : make.opaque(at);
  }

  /** A part that a node lacks is opaque, at the place `at`. */
  expression(node: SyntaxNode | undefined, at: Place, target?: SyntaxNode): Node {
    return (
      (node && this.file.nested(() => this.file.grammar.expression(node, this, target))) ?? make.opaque(node ?? at)
    );
  }

  expressions(nodes: readonly SyntaxNode[] = []): Node[] {
    return nodes.map((node) => this.expression(node, node));
  }

  statements(nodes: readonly SyntaxNode[] = []): Node[] {
    const lower = (node: SyntaxNode) => this.withEffects(() => this.file.grammar.statement(node, this));
    return this.file.nested(() => nodes.flatMap(lower)) ?? [];
  }

  type(node: SyntaxNode | undefined): Node | undefined {
    return node && this.file.nested(() => this.file.grammar.type(node, this));
  }

  /** The statements that `lower` gives, after the assignments inside their expressions. */
  withEffects(lower: () => Node | Node[]): Node[] {
    const outer = this.file.effects;
    const effects: Node[] = (this.file.effects = []);
    const lowered = lower();
    this.file.effects = outer;
    return effects.concat(lowered);
  }
}
