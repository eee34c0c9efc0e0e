import * as posix from "pathe";
import type { PlaceInRepository, RepositoryFiles } from "../../contract/repository.ts";
import { MAX_BYTES } from "../../json/limits.ts";
import { textOf } from "../../util/bytes.ts";
import { memoize } from "../../util/memoize.ts";
import type { Variable } from "./names/module.ts";
import type { PythonProgram } from "./names/program.ts";
import { codeIn, type SyntaxNode } from "./syntax/nodes.ts";
import type { Hop } from "./values/evaluated.ts";

const MAX_FOLDERS = 2_000;
const MAX_FILES = 2_000;
const NOT_THE_PROJECT = /\.|^(?:node_modules|site-packages|venv|__pycache__)$/;

/** The Python files of a repository, with their text. None where there are too many, or one cannot be read. */
const pythonFilesIn = memoize((files: RepositoryFiles): Map<string, string> | undefined => {
  const texts = new Map<string, string>();
  const folders = [""];
  for (const folder of folders) {
    for (const name of files.list(folder)) {
      const path = posix.join(folder, name);
      if (name.endsWith(".py")) {
        const source = files.read(path, MAX_BYTES);
        if (source === undefined) return undefined;
        texts.set(path, textOf(source));
      } else if (!NOT_THE_PROJECT.test(name)) folders.push(path);
      if (folders.length > MAX_FOLDERS || texts.size > MAX_FILES) return undefined;
    }
  }
  return texts;
}, new WeakMap());

const hasWord = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(`(?<!\\w)${word.replace(/\W/g, ".")}(?!\\w)`).test(text);

/** Python has no exports, so a name counts as read where another file's text could mean it. */
function mayBeReadElsewhere({ files, path }: PlaceInRepository, { name, namespace }: Variable): boolean {
  const texts = pythonFilesIn(files);
  if (!texts) return true;
  const stem = posix.basename(path, ".py");
  const module = stem === "__init__" ? posix.basename(posix.dirname(path)) : stem;
  const mayRead = (text: string): boolean => {
    // An instance can reach a file that never names its class.
    if (namespace.parent) return text.includes(`.${name}`) && !hasOwn(text);
    const imports =
      text.match(/\bfrom[ \t]+\S+[ \t]+import\b[ \t]*(?:\([^()]*\)|(?:.*\\\r?\n)*.*)|\bimport[ \t].*/g) ?? [];
    const fromModule = imports.filter(
      (line) => hasWord(line, module) || (stem !== module && /^from\s+\.+\s/.test(line)),
    );
    return fromModule.some((line) => hasWord(line, name) || line.includes("*") || text.includes(`.${name}`));
  };
  const hasOwn = (text: string): boolean =>
    !hasWord(text, codeIn(namespace.node, "name") ?? "") &&
    new RegExp(`^\\s+(?:def )?${name}\\b ?[:=(]`, "m").test(text);
  return [...texts].some(([other, text]) => other !== path && mayRead(text));
}

/** Knows which names stand for values that only the cards of one file use. */
export class Sharing {
  readonly #inCards = new Set<SyntaxNode>();

  constructor(
    private readonly program: PythonProgram,
    private readonly repository: PlaceInRepository | undefined,
  ) {}

  /** Notes that a value became part of a card. The result says whether changing it would change anything else. */
  note(hops: readonly Hop[]): () => boolean {
    for (const { reference } of hops) this.#inCards.add(reference);
    const isCalledTwice = ({ variable, how }: Hop) => how === "call" && this.program.usesOf(variable).length > 1;
    return () => hops.some((hop) => isCalledTwice(hop) || this.isReadOutsideCards(hop));
  }

  isReadOutsideCards({ variable, how }: Hop): boolean {
    return how === "part" || this.#hasOtherReaders(variable);
  }

  readonly #hasOtherReaders = memoize((variable: Variable): boolean => {
    const { node, parent } = variable.namespace;
    if (node.file !== this.program.linted.file) return true;
    if (this.program.usesOf(variable).some((use) => !this.#inCards.has(use))) return true;
    const isLocal = parent !== undefined && node.type !== "class_definition";
    return !isLocal && this.repository !== undefined && mayBeReadElsewhere(this.repository, variable);
  });
}
