import { extensionOf } from "../../../config/content-paths.ts";
import type { Place, TextFile } from "../../../contract/place.ts";
import { lazily } from "../../../util/lazily.ts";
import { memoize } from "../../../util/memoize.ts";
import { Module } from "../../tree/module.ts";
import type { Dialect, ImportRules } from "../dialect.ts";
import { ParseBudget } from "./parse-budget.ts";
import { parseCacheOf, type Parsed } from "./parse-cache.ts";
import type { SourceFiles } from "./source-files.ts";

/** For each word, the files whose imports have it. It is built once for a repository, from text alone. */
const importIndexOf = memoize(
  (files: SourceFiles) =>
    memoize((rules: ImportRules): Map<string, string[]> | undefined => {
      const paths = files.withExtension(rules.extensions);
      if (!paths) return undefined;
      const index = new Map<string, string[]>();
      for (const path of paths) {
        for (const word of new Set(rules.importedWords(files.textOf(path) ?? "", path, files))) {
          const importers = index.get(word) ?? [];
          index.set(word, importers);
          importers.push(path);
        }
      }
      return index;
    }),
  new WeakMap(),
);

/** The modules of one program. A file is parsed only when a card needs it. */
export class ModuleGraph {
  readonly budget = new ParseBudget();
  readonly #modules = new Map<TextFile, Module>();

  /** `edited` stands for the saved file of its path. */
  constructor(
    readonly dialect: Dialect,
    readonly files: SourceFiles,
    private readonly edited?: Module,
  ) {
    if (edited) this.#modules.set(edited.file, edited);
  }

  textAt(path: string): string | undefined {
    return path === this.edited?.file.path ? this.edited.file.text : this.files.textOf(path);
  }

  /** None for a file that cannot be read. */
  readonly open = memoize((path: string): Parsed | undefined => {
    if (path === this.edited?.file.path) return this.edited;
    const text = this.files.textOf(path);
    this.budget.spend(text?.length ?? 0);
    const parsed = text === undefined ? undefined : parseCacheOf(this.dialect).parse(path, text, extensionOf(path));
    if (parsed instanceof Module) this.#modules.set(parsed.file, parsed);
    return parsed;
  });

  moduleOf({ file }: Place): Module {
    const module = this.#modules.get(file);
    if (!module) throw new Error(`${file.path ?? "The file"} is not part of the program.`);
    return module;
  }

  /** The files that an import stands for. None for installed code. */
  resolve(specifier: string, importer: TextFile): readonly string[] | undefined {
    if (importer.path === undefined) return undefined;
    return this.dialect.imports.resolve(specifier, importer.path, this.files);
  }

  /** A quick test of a file's text, which is true for every name that the file exports. */
  mayExport(path: string, name: string): boolean {
    const text = this.textAt(path) ?? "";
    const isMentioned = () => name === "default" || text.includes(name) || this.mayReexport(path);
    return this.#declaredNames(path)?.includes(name) ?? isMentioned();
  }

  readonly mayReexport = memoize(
    (path: string) => this.dialect.imports.reexport?.test(this.textAt(path) ?? "") === true,
  );

  readonly #declaredNames = memoize((path: string) => this.dialect.imports.declaredNames?.(this.textAt(path) ?? ""));

  /** The words by which an import can name a module. */
  wordsFor({ file, lowered }: Module): string[] {
    return file.path === undefined ? [] : [...new Set(this.dialect.imports.wordsFor(file.path, lowered))];
  }

  /** The files of the language that have a text. */
  pathsWith(text: string | RegExp): string[] {
    const isIn = (whole = "") => (typeof text === "string" ? whole.includes(text) : text.test(whole));
    return this.#paths().filter((path) => isIn(this.textAt(path)));
  }

  readonly #paths = lazily(() => {
    const [saved, edited] = [this.files.withExtension(this.dialect.imports.extensions) ?? [], this.edited?.file.path];
    return edited === undefined || saved.includes(edited) ? saved : [...saved, edited];
  });

  /** The files whose imports have a word. None where the repository cannot be searched. */
  importersBy(word: string): readonly string[] | undefined {
    const index = importIndexOf(this.files)(this.dialect.imports);
    if (!index) return undefined;
    const [saved, edited] = [index.get(word) ?? [], this.edited?.file.path];
    return edited === undefined || saved.includes(edited) ? saved : [...saved, edited];
  }
}
