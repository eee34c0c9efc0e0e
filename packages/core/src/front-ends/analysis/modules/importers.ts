import { isSearchedByContent } from "../../../config/content-paths.ts";
import { fold } from "../../../text/words.ts";
import { groupBy } from "../../../util/group-by.ts";
import { memoize } from "../../../util/memoize.ts";
import { Module } from "../../tree/module.ts";
import { isImport, keyOf, lastNameOf } from "../../tree/navigate.ts";
import type { MemberNode, Node, Variable } from "../../tree/nodes.ts";
import type { Memo } from "../memo.ts";
import type { ModuleGraph } from "./graph.ts";
import type { Names } from "./names.ts";

export interface References {
  nodes: readonly Node[];
  /** Where a module that exports it is a value as a whole, as in `Object.values(cards)`. */
  namespaces: readonly { node: Node; name: string }[];
  /** Set where further files may use the variable: the repository cannot be searched, or an importer does not parse. */
  isPartial: boolean;
}

/** What the files that have one word among their imports do with one name. */
interface Candidates {
  references: Map<Variable | undefined, Node[]>;
  /** By the path of each file that they pass on whole. */
  reexporters: Map<string, { module: Module }[]>;
  /** By the path of each file that they use as a value. */
  namespaces: Map<string, { node: Node }[]>;
  isPartial: boolean;
}

/** Whether a text has a name, and not just a longer one that contains it. */
function hasWord(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at !== -1 && name !== ""; at = text.indexOf(name, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}

/** The uses of an import that do not name one of its exports. `import("./a").then(f)` is one. */
function usesAsWhole(source: Node): Node[] {
  const uses = source.parent?.kind === "bind" ? source.parent.variable.references : [source];
  return uses.filter(({ parent }) => parent && (parent.kind !== "member" || (keyOf(parent) ?? "then") === "then"));
}

/** Finds the expressions of any file that mean a variable. */
export class Importers {
  readonly referencesTo: (variable: Variable) => References;

  constructor(
    private readonly graph: ModuleGraph,
    private readonly names: Names,
    private readonly memo: Memo,
    private readonly includesTests: boolean,
  ) {
    this.referencesTo = memo.of(
      (variable: Variable) => this.#find(variable),
      ({ references }) => ({ nodes: references, namespaces: [], isPartial: true }),
    );
  }

  get maxText(): number {
    return this.graph.dialect.imports.maxImporterText ?? Infinity;
  }

  /** The members of any file that end in the same two names: `request.app.state.card` for `app.state.card`. */
  membersLike(member: MemberNode): readonly Node[] {
    const [owner, key] = [lastNameOf(member.object), keyOf(member)];
    const nodes = owner === undefined || key === undefined ? [] : this.#members(owner)(key);
    for (const { file } of nodes) this.memo.note(file.path);
    return nodes;
  }

  readonly #members = memoize((owner: string) =>
    memoize((key: string) =>
      this.#open(this.graph.pathsWith(`${owner}.${key}`))
        .flatMap((parsed) => (parsed instanceof Module ? parsed.mentionsOf(key) : []))
        .filter((node) => node.kind === "member" && lastNameOf(node.object) === owner),
    ),
  );

  /** The first place that takes a key, in any casing, out of any value: `x.input_modes` or `x.get("inputModes")`. */
  readerOfKey(folded: string): Node | undefined {
    const reader = this.#readers(folded);
    this.memo.note(reader?.file.path);
    return reader;
  }

  readonly #readers = memoize((folded: string): Node | undefined => {
    const isKey = (name: unknown) => typeof name === "string" && [folded, `get${folded}`].includes(fold(name));
    const mention = new RegExp(folded.replace(/\W/g, "").replace(/\B/g, "_?"), "i");
    return this.#open(this.graph.pathsWith(mention))
      .flatMap((parsed) => (parsed instanceof Module ? parsed.nodesOf("literal") : []))
      .find(({ value, parent }) => isKey(value) && (parent?.kind === "member" || parent?.kind === "call"));
  });

  #open(paths: readonly string[]) {
    return paths.flatMap((path) =>
      this.includesTests || isSearchedByContent(path) ? (this.graph.open(path) ?? []) : [],
    );
  }

  #find(variable: Variable): References {
    const [definition] = variable.definitions;
    const home = definition && this.graph.moduleOf(definition);
    const nodes = new Set<Node>(variable.references);
    const namespaces: References["namespaces"][number][] = [];
    let isPartial = false;
    for (const name of home?.exportNamesOf(variable) ?? []) {
      const exporters = new Set(home && [home]);
      for (const exporter of exporters) {
        for (const word of this.graph.wordsFor(exporter)) {
          const found = this.#candidates(word)(name);
          isPartial ||= found.isPartial;
          for (const node of found.references.get(variable) ?? []) nodes.add(node);
          const { path = "" } = exporter.file;
          for (const { node } of found.namespaces.get(path) ?? []) namespaces.push({ node, name });
          for (const { module } of found.reexporters.get(path) ?? []) exporters.add(module);
        }
      }
    }
    for (const { file } of [...nodes, ...namespaces.map(({ node }) => node)]) this.memo.note(file.path);
    return { nodes: [...nodes], namespaces, isPartial };
  }

  /** Many files can share a word, as `agent.py` does in each folder of a collection, so they are sorted out once. */
  readonly #candidates = memoize((word: string) =>
    memoize((name: string): Candidates => this.memo.apart(() => this.#sortOut(word, name)).result),
  );

  #sortOut(word: string, name: string): Candidates {
    const { graph, names } = this;
    const paths = graph.importersBy(word);
    const textOf = (path: string) => graph.textAt(path) ?? "";
    const mentioning = (paths ?? []).filter(
      (path) =>
        (this.includesTests || isSearchedByContent(path)) &&
        (name === "default" || hasWord(textOf(path), name) || graph.mayReexport(path)),
    );
    const isTooMuch = mentioning.reduce((sum, path) => sum + textOf(path).length, 0) > this.maxText;
    const opened = isTooMuch ? [] : this.#open(mentioning);
    const modules = opened.filter((parsed) => parsed instanceof Module);
    const mentions = modules.flatMap((module) => [
      ...module.mentionsOf(name),
      ...(name === "default" ? module.nodesOf("import") : []),
    ]);
    const pathsOf = (node: Node) => {
      const source = names.definitionOf(node);
      return source?.kind === "package" ? source.paths : [];
    };
    const reexports = modules.flatMap((module) =>
      (module.lowered.reexports ?? []).flatMap(pathsOf).map((path) => ({ path, module })),
    );
    const namespaces = modules
      .flatMap((module) => [...module.nodesOf("import"), ...module.mentionsOf(word).filter(isImport)])
      .flatMap(usesAsWhole)
      .flatMap((node) => pathsOf(node).map((path) => ({ path, node })));
    return {
      references: groupBy(mentions, (node) => names.variableOf(node)),
      reexporters: groupBy(reexports, ({ path }) => path),
      namespaces: groupBy(namespaces, ({ path }) => path),
      isPartial: !paths || isTooMuch || modules.length < opened.length,
    };
  }
}
