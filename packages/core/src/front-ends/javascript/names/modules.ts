import { memoize } from "../../../util/memoize.ts";
import type { Imports } from "../../code/imports.ts";
import { WHOLE, type Import } from "./links.ts";
import { pathFinder } from "./module-paths.ts";
import { Module, type Site } from "./module.ts";
import { isSdk, type External } from "./packages.ts";
import { parseFile } from "../syntax/parse.ts";
import { nameOf, unwrap } from "../syntax/nodes.ts";

/** What an import stands for. */
export type Imported = ({ kind: "code" } & Site) | { kind: "module"; module: Module } | External;

/** The linted module and those that it leads to, each parsed when it is first needed. */
export class Modules {
  readonly #opened: Module[];
  readonly #pathOf: ReturnType<typeof pathFinder>;

  constructor(
    private readonly linted: Module,
    private readonly imports: Imports,
  ) {
    this.#opened = [linted];
    this.#pathOf = pathFinder(imports);
  }

  readonly #open = memoize((path: string): Module | undefined => {
    const file = this.imports.open(path);
    if (file === this.linted.file) return this.linted;
    const parsed = file && parseFile(file, path);
    if (!parsed || !("root" in parsed)) return undefined;
    const module = new Module(file, parsed.root);
    this.#opened.push(module);
    return module;
  });

  #locate({ file }: Module, source: string): string | undefined {
    return file.path === undefined || isSdk(source) ? undefined : this.#pathOf(file.path, source);
  }

  /** None for a name that cannot be found in a file of the repository. */
  resolve(from: Module, { source, name }: Import, seen = new Set<Module>()): Imported | undefined {
    const path = this.#locate(from, source);
    if (path === undefined)
      return { kind: "external", source, names: name === WHOLE || name === "default" ? [] : [name] };
    const module = this.#open(path);
    return module && this.exportOf(module, name, seen);
  }

  exportOf(module: Module, name: string, seen = new Set<Module>()): Imported | undefined {
    if (seen.has(module)) return undefined;
    seen.add(module);
    const node = module.exported(name) ?? commonJsMember(module, name);
    if (node) return { kind: "code", module, node };
    if (name === WHOLE) return { kind: "module", module };
    // Any package may hold the name, so the repository's files are asked first.
    const found = module.links.forwarded.flatMap((source) => this.resolve(module, { source, name }, seen) ?? []);
    return found.find(({ kind }) => kind !== "external") ?? found[0];
  }

  /** Where the modules that are open import this one. */
  importsOf(exporter: Module, seen = new Set([exporter])): (Site & { name: string })[] {
    return this.#opened.flatMap((module) => {
      const leadsThere = (source: string) =>
        exporter.file.path !== undefined && this.#locate(module, source) === exporter.file.path;
      const direct = [...module.links.imports]
        .filter(([, { source }]) => leadsThere(source))
        .map(([node, { name }]) => ({ module, node, name }));
      const forwards = !seen.has(module) && module.links.forwarded.some(leadsThere);
      return forwards ? [...direct, ...this.importsOf(module, seen.add(module))] : direct;
    });
  }
}

/** A member of `module.exports = { a, b }` or of a JSON file. Its default export is all of it. */
function commonJsMember(module: Module, name: string): Site["node"] | undefined {
  const whole = module.exported(WHOLE);
  if (!whole || name === "default") return whole;
  const object = unwrap(whole);
  if (object.type !== "ObjectExpression") return undefined;
  const last = object.properties.findLast((property) => (nameOf(property) ?? name) === name);
  if (!last || nameOf(last) === undefined) return undefined;
  return last.type === "ObjectProperty" ? last.value : last;
}
