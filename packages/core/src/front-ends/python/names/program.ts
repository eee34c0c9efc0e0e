import * as posix from "pathe";
import type { TextFile } from "../../../contract/front-end.ts";
import { foldersUpFrom } from "../../../sdk/ecosystem.ts";
import { memoize } from "../../../util/memoize.ts";
import type { Imports } from "../../code/imports.ts";
import { childIn, codeIn, codeOf, type SyntaxNode } from "../syntax/nodes.ts";
import type { ParsePython } from "../syntax/parser.ts";
import { PythonModule, type Variable } from "./module.ts";

/** What an import statement binds a name to. For `from a.b import c as d`, `{ module: "a.b", name: "c" }`. */
export function importAt(definition: SyntaxNode): { module: string; name?: string; statement: SyntaxNode } | undefined {
  const entry = definition.parent;
  const statement = entry?.parent;
  const written = entry?.type === "aliased_import" ? codeIn(entry, "name") : codeOf(definition);
  if (written === undefined) return undefined;
  if (statement?.type === "import_statement") return { module: written, statement };
  if (statement?.type !== "import_from_statement") return undefined;
  return { module: codeIn(statement, "module_name") ?? "", name: written, statement };
}

/** The linted file, and the files of the repository that have been read for it. */
export class PythonProgram {
  readonly #modules = new Map<TextFile, PythonModule>();

  constructor(
    readonly linted: PythonModule,
    private readonly imports: Imports,
    private readonly parse: ParsePython,
  ) {
    this.#modules.set(linted.file, linted);
  }

  get modules(): PythonModule[] {
    return [...this.#modules.values()];
  }

  moduleOf({ file }: SyntaxNode): PythonModule {
    return this.#modules.get(file) ?? this.linted;
  }

  /** The repository's module that `a.b` or `..a.b` means in a file. None for an installed package. */
  importedBy(importer: PythonModule, dotted: string): PythonModule | undefined {
    const { path } = importer.file;
    if (path === undefined) return undefined;
    const levels = dotted.search(/[^.]|$/);
    const below = dotted.slice(levels).split(".").filter(Boolean);
    const folders = foldersUpFrom(path.split("/").slice(0, -1).join("/"));
    // Where a project is run from is not written down, so any folder above the file may be on `sys.path`.
    const roots =
      levels > 0 ? folders.slice(levels - 1, levels) : folders.flatMap((folder) => [folder, posix.join(folder, "src")]);
    for (const root of roots) {
      const [first] = below;
      const start = first === undefined ? undefined : posix.join(root, first);
      if (start !== undefined && !this.imports.has(start) && !this.imports.has(`${start}.py`)) continue;
      const base = posix.join(root, ...below);
      const candidates = [posix.join(base, "__init__.py"), ...(start === undefined ? [] : [`${base}.py`])];
      const found = candidates.find((candidate) => this.imports.has(candidate));
      if (found !== undefined) return this.#open(found);
    }
    return undefined;
  }

  /** Every `x.name` in the files read so far. The type of `x` is seldom known, so the name alone decides. */
  attributesNamed(name: string): SyntaxNode[] {
    return this.modules.flatMap((module) => module.attributesNamed(name));
  }

  /** The expressions that may stand for a variable, in the files read so far. */
  usesOf({ name, namespace, references, definitions }: Variable): SyntaxNode[] {
    if (namespace.node.type === "class_definition") {
      return [...references, ...this.attributesNamed(name).filter((node) => !definitions.includes(node))];
    }
    if (namespace.parent) return references;
    const others = this.modules.filter(({ top }) => top !== namespace);
    return references.concat(
      others.flatMap((module) => [...module.attributesNamed(name), ...this.#importedUses(module)(name)]),
    );
  }

  isTarget(node: SyntaxNode): boolean {
    return this.moduleOf(node).isTarget(node);
  }

  readonly #importedUses = memoize((module: PythonModule) =>
    memoize((name: string): SyntaxNode[] => {
      const imported = module
        .nodesOf("import_from_statement")
        .flatMap(({ children }) => children.slice(1))
        .flatMap((entry) => childIn(entry, "alias") ?? entry.children)
        .filter((definition) => importAt(definition)?.name === name)
        .map((definition) => module.variableAt(definition));
      const starred = module.starImports.length > 0 ? module.top.variables.get(name) : undefined;
      return [...imported, starred].flatMap((variable) => variable?.references ?? []);
    }),
  );

  readonly #open = memoize((path: string): PythonModule | undefined => {
    const file = this.imports.open(path);
    if (!file || this.#modules.has(file)) return file && this.#modules.get(file);
    const { nodes, error } = this.parse(file);
    if (error || !nodes[0]) return undefined;
    const module = new PythonModule(file, nodes[0], nodes);
    this.#modules.set(file, module);
    return module;
  });
}
