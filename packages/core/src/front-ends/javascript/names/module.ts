import type * as t from "@babel/types";
import type { Place, TextFile } from "../../../contract/front-end.ts";
import { groupBy } from "../../../util/group-by.ts";
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";
import { readLinks, type Links } from "./links.ts";
import { readScopes, type Binding, type Scopes } from "../syntax/scopes.ts";
import { isAccess, isFunction, isWrapper, nameOf, spanOf, type Access } from "../syntax/nodes.ts";

/** A node, with the module that it stands in. */
export interface Site<N extends t.Node = t.Node> {
  module: Module;
  node: N;
}

export const placeAt = ({ module, node }: Site): Place => ({ file: module.file, range: spanOf(node) });

/** One parsed file, indexed for the questions that the reader asks. */
export class Module {
  readonly links: Links;
  readonly importDeclarations: t.ImportDeclaration[];
  readonly #scopes: Scopes;
  readonly #accesses: Map<string | undefined, Access[]>;
  readonly #exportsByName: Map<string, Links["exports"]>;
  readonly #exportsByNode: Map<t.Node, Links["exports"]>;

  constructor(
    readonly file: TextFile,
    root: t.Node,
  ) {
    this.#scopes = readScopes(root);
    this.links = readLinks(this.nodes);
    this.importDeclarations = this.nodes.filter((node) => node.type === "ImportDeclaration");
    this.#accesses = groupBy(this.nodes.filter(isAccess), nameOf);
    this.#exportsByName = groupBy(this.links.exports, ({ name }) => name);
    this.#exportsByNode = groupBy(this.links.exports, ({ node }) => node);
  }

  get nodes(): readonly t.Node[] {
    return this.#scopes.nodes;
  }

  get isJson(): boolean {
    return this.nodes[0]?.type !== "Program";
  }

  parentOf(node: t.Node): t.Node | undefined {
    return this.#scopes.parents.get(node);
  }

  /** The nearest node around this one that passes the test. */
  enclosing<N extends t.Node>(node: t.Node, test: (node: t.Node) => node is N): N | undefined {
    let outer = this.parentOf(node);
    while (outer && !test(outer)) outer = this.parentOf(outer);
    return outer;
  }

  /** A node with the parentheses and casts around it. */
  wrapped(node: t.Node): t.Node {
    let outer = node;
    for (let next = this.parentOf(outer); isWrapper(next); next = this.parentOf(outer)) outer = next;
    return outer;
  }

  bindingOf(node: t.Node): Binding | undefined {
    return this.#scopes.bindings.get(node);
  }

  /** The declaration of a name that is bound once and never assigned to. */
  readonly onlyDeclarationOf = memoize(({ declarations, references }: Binding) =>
    declarations.length === 1 && !references.some((reference) => this.isWritten(reference))
      ? declarations[0]
      : undefined,
  );

  /** The list or object that is written at a place of this file. */
  literalAt({ file, range }: Place): t.ObjectExpression | t.ArrayExpression | undefined {
    return file === this.file ? this.#literals().get(range[0]) : undefined;
  }

  readonly #literals = lazily(() => {
    const literals = this.nodes.filter((node) => node.type === "ObjectExpression" || node.type === "ArrayExpression");
    return new Map(literals.map((node) => [node.start, node]));
  });

  /** The property whose key is written at a place of this file. */
  propertyAt(key: Place | undefined): t.ObjectProperty | undefined {
    return key?.file === this.file ? this.#properties().get(key.range[0]) : undefined;
  }

  readonly #properties = lazily(
    () => new Map(this.nodes.filter((node) => node.type === "ObjectProperty").map((node) => [node.key.start, node])),
  );

  returnsIn(owner: t.Function): readonly t.Node[] {
    return this.#returns().get(owner) ?? [];
  }

  readonly #returns = lazily(() =>
    groupBy(
      this.nodes.filter(({ type }) => type === "ReturnStatement"),
      (node) => this.enclosing(node, isFunction),
    ),
  );

  /** Each `x.name` in the file, whatever `x` is. */
  accessesOf(name: string): readonly Access[] {
    return this.#accesses.get(name) ?? [];
  }

  /** What the module exports under a name, if it does so once. */
  exported(name: string): t.Node | undefined {
    const [first, second] = this.#exportsByName.get(name) ?? [];
    return second ? undefined : first?.node;
  }

  exportNamesOf(node: t.Node): string[] {
    return this.#exportsByNode.get(node)?.map(({ name }) => name) ?? [];
  }

  /** Whether a name or an access is assigned to, counted up or deleted. */
  isWritten(inner: t.Node): boolean {
    const node = this.wrapped(inner);
    const parent = this.parentOf(node);
    switch (parent?.type) {
      case "AssignmentExpression":
      case "AssignmentPattern":
      case "ForInStatement":
      case "ForOfStatement":
        return parent.left === node;
      case "UpdateExpression":
      case "ArrayPattern":
      case "RestElement":
        return true;
      case "UnaryExpression":
        return parent.operator === "delete";
      case "ObjectProperty":
        return parent.value === node && this.parentOf(parent)?.type === "ObjectPattern";
      default:
        return false;
    }
  }
}
