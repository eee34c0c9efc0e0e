// What a name means, by its declarations alone. The analysis of uses and the evaluator both start from here.
import type { Place, TextFile } from "../../../contract/place.ts";
import { Module } from "../../tree/module.ts";
import { enclosing, entriesOf, isImport, isNull, keyOf, positionalOf, withoutCasts } from "../../tree/navigate.ts";
import type {
  CallNode,
  ClassNode,
  FieldNode,
  FunctionNode,
  ImportNode,
  MemberNode,
  NameNode,
  Node,
  Variable,
} from "../../tree/nodes.ts";
import type { Memo } from "../memo.ts";
import type { ModuleGraph } from "./graph.ts";

interface Package {
  kind: "package";
  specifier: string;
  importer: TextFile;
  paths: readonly string[];
}

/** Installed code, as a path with `()` for each call on the way: `logging.getLogger().info`. A builtin is a bare name. */
interface External {
  kind: "external";
  path: string;
}

/** A file of the repository that does not parse. */
interface Broken {
  kind: "broken";
  syntaxError: Place;
}

/** What a name, a member of a package or an import stands for. */
type Binding = { kind: "variable"; variable: Variable } | Package | External | Broken;

/** Where following names ends. `code` is a function, a class or another expression of the repository. */
export type Definition =
  { kind: "code"; node: Node } | { kind: "instance"; of: ClassNode } | Package | External | Broken;

const MAX_PATH_LENGTH = 200;

const external = (path: string): External => ({ kind: "external", path: path.slice(-MAX_PATH_LENGTH) });

function isSame(a: Definition | undefined, b: Definition | undefined): boolean {
  if (a?.kind === "external" && b?.kind === "external") return a.path === b.path;
  if (a?.kind === "package" && b?.kind === "package") return a.paths.join() === b.paths.join();
  return a?.kind === "instance" && b?.kind === "instance" ? a.of === b.of : a === b;
}

export class Names {
  /** None for a member of anything but a package. */
  readonly bindingOf: (node: Node) => Binding | undefined;
  readonly definitionOf: (node: Node) => Definition | undefined;
  /** A class and its bases in the repository, nearest first, and the path of its first base outside. */
  readonly lineageOf: (node: ClassNode) => { classes: ClassNode[]; externalBase?: string };
  readonly #ofVariable: (variable: Variable) => Definition | undefined;

  constructor(
    private readonly graph: ModuleGraph,
    private readonly memo: Memo,
  ) {
    const nothing = () => undefined;
    this.bindingOf = memo.of((node: Node) => this.#bind(node), nothing);
    this.definitionOf = memo.of((node: Node) => this.#define(node), nothing);
    this.#ofVariable = memo.of((variable: Variable) => this.#defineVariable(variable), nothing);
    this.lineageOf = memo.of(
      (node: ClassNode) => this.#traceBases(node),
      (node) => ({ classes: [node] }),
    );
  }

  variableOf(node: Node): Variable | undefined {
    const binding = this.bindingOf(node);
    return binding?.kind === "variable" ? binding.variable : undefined;
  }

  pathOf(node: Node | undefined): string | undefined {
    const definition = node && this.definitionOf(node);
    return definition?.kind === "external" ? definition.path : undefined;
  }

  classNamedBy(node: Node | undefined): ClassNode | undefined {
    const definition = node && this.definitionOf(node);
    return definition?.kind === "code" && definition.node.kind === "class" ? definition.node : undefined;
  }

  /** The class that an expression is, or is an instance of. */
  classOf(node: Node): ClassNode | undefined {
    const definition = this.definitionOf(node);
    return definition?.kind === "instance" ? definition.of : this.classNamedBy(node);
  }

  /** The fields of the nearest class that has one that passes. There are several where a method is overloaded. */
  fieldsOf(node: ClassNode, passes: (field: FieldNode) => boolean): FieldNode[] {
    const lists = this.lineageOf(node).classes.map(({ fields }) => fields.filter(passes));
    return lists.find((fields) => fields.length > 0) ?? [];
  }

  /** Also finds a method that another file adds to the class. */
  #fieldsNamed(node: ClassNode, key: string | undefined): FieldNode[] {
    const isNamed = ({ name }: FieldNode) => name === key;
    const own = this.fieldsOf(node, isNamed);
    if (own.length > 0 || key === undefined) return own;
    const { name, file } = node;
    const paths = this.graph.dialect.imports.extendersOf?.(name, key, file.path ?? "", this.graph.files) ?? [];
    return paths.flatMap((path) => {
      this.memo.note(path);
      const module = this.graph.open(path);
      const classes = module instanceof Module ? module.nodesOf("class") : [];
      return classes.flatMap((each) => (each.name === name ? each.fields.filter(isNamed) : []));
    });
  }

  /** The function, method or constructor of the repository that a call runs. */
  functionCalledBy(call: CallNode): FunctionNode | undefined {
    const callee = withoutCasts(call.callee);
    const made = this.classNamedBy(callee);
    const owner = made ?? (callee.kind === "member" ? this.classOf(callee.object) : undefined);
    const name = callee.kind === "member" ? keyOf(callee) : undefined;
    const fields = made
      ? this.fieldsOf(made, ({ role }) => role === "constructor")
      : owner && this.#fieldsNamed(owner, name);
    const overloads = (fields ?? []).flatMap(({ value }) => (value?.kind === "function" ? value : []));
    if (overloads.length > 1) {
      const fitting = overloads.filter(({ parameters }) => parameters.length === positionalOf(call).length);
      return fitting.length === 1 ? fitting[0] : undefined;
    }
    const definition = this.definitionOf(callee);
    return (
      overloads[0] ?? (definition?.kind === "code" && definition.node.kind === "function" ? definition.node : undefined)
    );
  }

  #bind(node: Node): Binding | undefined {
    if (node.kind === "name")
      return node.variable ? { kind: "variable", variable: node.variable } : this.#freeName(node);
    if (node.kind === "import") return this.#imported(node);
    const key = node.kind === "member" ? keyOf(node) : undefined;
    const owner = node.kind === "member" && key !== undefined ? this.definitionOf(node.object) : undefined;
    return owner?.kind === "package" && key !== undefined ? this.#inPackage(owner, key) : undefined;
  }

  #imported({ specifier, file, isDefault }: ImportNode): Binding | undefined {
    const paths = this.graph.resolve(specifier, file);
    if (!paths) return external(specifier);
    const found: Package = { kind: "package", specifier, importer: file, paths };
    if (isDefault) return this.#inPackage(found, "default");
    const [path = ""] = paths;
    const mayBeWhole = this.graph.dialect.imports.whole?.test(this.graph.textAt(path) ?? "");
    const module = mayBeWhole ? this.graph.open(path) : undefined;
    const variable = module instanceof Module ? module.lowered.whole : undefined;
    if (!variable) return found;
    this.memo.note(path);
    return { kind: "variable", variable };
  }

  #freeName(node: NameNode): Binding {
    return this.#inAny(this.graph.moduleOf(node).lowered.wildcards, node.name, new Set()) ?? external(node.name);
  }

  /** Of installed code, only what the SDK is known to have counts as brought in by a wildcard. */
  #inAny(imports: Node[] = [], name: string, visited: Set<string>): Binding | undefined {
    const { sdk } = this.graph.dialect;
    let outside: External | undefined;
    for (const node of imports) {
      const owner = this.definitionOf(node);
      const found = owner?.kind === "package" ? this.#inPackage(owner, name, visited) : undefined;
      if (found) return found;
      const path = owner?.kind === "external" ? `${owner.path}.${name}` : undefined;
      if (path !== undefined && sdk.has(path)) outside ??= external(path);
    }
    return outside;
  }

  #inPackage(owner: Package, name: string, visited = new Set<string>()): Binding | undefined {
    const { imports, sdk } = this.graph.dialect;
    let broken: Broken | undefined;
    for (const path of owner.paths) {
      if (visited.has(path) || !this.graph.mayExport(path, name)) continue;
      visited.add(path);
      const module = this.graph.open(path);
      if (!(module instanceof Module)) {
        this.memo.note(path);
        broken ??= module && { kind: "broken", syntaxError: module.syntaxError };
        continue;
      }
      const variable = module.lowered.exports.get(name);
      // `from . import a` in a package's own file binds the submodule, and no name of that file.
      const isItself = owner.importer === module.file && imports.subpackage !== undefined;
      const found: Binding | undefined =
        variable && !isItself ? { kind: "variable", variable } : this.#inAny(module.lowered.reexports, name, visited);
      if (!found) continue;
      this.memo.note(path);
      return found;
    }
    // A project may add classes of its own to the SDK's namespace.
    if (!broken && sdk.has(`${owner.specifier}.${name}`)) return external(`${owner.specifier}.${name}`);
    const specifier = imports.subpackage?.(owner.specifier, name);
    const paths = specifier === undefined ? undefined : this.graph.resolve(specifier, owner.importer);
    if (paths && specifier !== undefined) return { ...owner, specifier, paths };
    // A folder without files of its own may only share its name with an installed package.
    return owner.paths.length === 0 && specifier !== undefined ? external(specifier) : broken;
  }

  #define(node: Node): Definition | undefined {
    const binding = this.bindingOf(node);
    if (binding) return binding.kind === "variable" ? this.#ofVariable(binding.variable) : binding;
    if (node.kind === "member") return this.#defineMember(node);
    if (node.kind === "call") return this.#defineResult(node);
    if (node.kind === "cast") return this.definitionOf(node.value) ?? this.#instanceOf(node.type);
    if (node.kind === "choice") return this.#agreed(node.options);
    if (node.kind === "record" && node.type) return this.#instanceOf(node.type);
    return node.kind === "opaque" || node.kind === "import" ? undefined : { kind: "code", node };
  }

  /** `x = None` beside an import or an instance is a placeholder. */
  #agreed(values: Node[]): Definition | undefined {
    const [first, ...others] = values.filter((value) => !isNull(value)).map(this.definitionOf);
    return others.every((other) => isSame(first, other)) ? first : undefined;
  }

  #defineVariable({ definitions, selfOf }: Variable): Definition | undefined {
    if (selfOf) return { kind: "instance", of: selfOf };
    const isParameter = definitions.some(({ kind }) => kind === "parameter");
    const values = definitions.flatMap((each) => (each.kind === "bind" ? (each.value ?? []) : []));
    // A later import replaces an earlier one. Of `try: import a` and what stands in for it, the import counts.
    const imports = values.filter(isImport);
    const imported = imports.findLast((each) => enclosing(each, "block") === undefined) ?? imports[0];
    const isReplaced = values.some(
      (each) => !isImport(each) && enclosing(each, "block") === undefined && !isNull(each),
    );
    if (imported && !isParameter && !isReplaced) return this.definitionOf(imported);
    return (
      (isParameter ? undefined : this.#agreed(values)) ?? this.#instanceOf(definitions.find(({ type }) => type)?.type)
    );
  }

  #instanceOf(type: Node | undefined): Definition | undefined {
    const definition = type && this.definitionOf(type);
    if (definition?.kind === "external") return external(`${definition.path}()`);
    if (definition?.kind === "broken") return definition;
    const made = this.classNamedBy(type);
    return made && { kind: "instance", of: made };
  }

  #defineResult(call: CallNode): Definition | undefined {
    const instance = this.#instanceOf(call.callee);
    const callee = instance ? undefined : this.functionCalledBy(call);
    if (!callee) return instance;
    const results = this.graph.moduleOf(callee).returnsOf(callee);
    return this.#agreed(results.map(({ value }) => value)) ?? this.#instanceOf(callee.type);
  }

  #defineMember(node: MemberNode): Definition | undefined {
    const [owner, key] = [this.definitionOf(node.object), keyOf(node)];
    if (key === undefined || owner?.kind === "broken") return owner?.kind === "broken" ? owner : undefined;
    if (owner?.kind === "external") return external(`${owner.path}.${key}`);
    if (owner?.kind === "code" && owner.node.kind === "record") {
      const entry = entriesOf(owner.node).findLast((each) => keyOf(each) === key);
      return entry && this.definitionOf(entry.value);
    }
    const holder = this.classOf(node.object);
    if (!holder) return undefined;
    const { classes, externalBase } = this.lineageOf(holder);
    const [field] = this.#fieldsNamed(holder, key);
    if (field?.role === "getter") return undefined;
    const assigned = classes.flatMap((each) => this.#assignedThroughSelf(each, key));
    if (!field && assigned.length === 0)
      return externalBase === undefined ? undefined : external(`${externalBase}.${key}`);
    return this.#agreed([...(field?.value ? [field.value] : []), ...assigned]) ?? this.#instanceOf(field?.type);
  }

  /** The `x` of each `self.key = x`. */
  #assignedThroughSelf(holder: ClassNode, key: string): Node[] {
    return this.graph
      .moduleOf(holder)
      .mentionsOf(key)
      .flatMap((target) => {
        const { parent } = target;
        const isOwn = parent?.kind === "write" && parent.target === target && enclosing(target, "class") === holder;
        return isOwn && this.variableOf(parent.target.object) === holder.self ? (parent.value ?? []) : [];
      });
  }

  #traceBases(node: ClassNode): { classes: ClassNode[]; externalBase?: string } {
    const lineages = node.bases.map((base) => {
      const own = this.classNamedBy(base);
      return own ? this.lineageOf(own) : { classes: [], externalBase: this.pathOf(base) };
    });
    return {
      classes: [...new Set([node, ...lineages.flatMap(({ classes }) => classes)])],
      externalBase: lineages.find(({ externalBase }) => externalBase !== undefined)?.externalBase,
    };
  }
}
