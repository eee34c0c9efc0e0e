import { posix } from "node:path";
import { PYTHON_EXTENSIONS } from "../../config/content-paths.ts";
import type { PlaceInRepository } from "../../contract/repository.ts";
import { memoize } from "../../util/memoize.ts";
import { moduleNameOf, projectFilesIn } from "../code/project-files.ts";
import type { Variable } from "./names/module.ts";
import type { PythonProgram } from "./names/program.ts";
import { codeIn, type SyntaxNode } from "./syntax/nodes.ts";
import type { Hop } from "./values/evaluated.ts";

const hasWord = (text: string, word: string): boolean =>
  text.includes(word) && new RegExp(`(?<!\\w)${word.replace(/\W/g, ".")}(?!\\w)`).test(text);

/** Python has no exports, so a name counts as read where another file's text could mean it. */
function mayBeReadElsewhere({ files, path }: PlaceInRepository, { name, namespace }: Variable): boolean {
  const texts = projectFilesIn(files, PYTHON_EXTENSIONS);
  if (!texts) return true;
  const stem = posix.basename(path, ".py");
  const module = moduleNameOf(path);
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
