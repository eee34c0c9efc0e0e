// What the analysis must know of a language. Nothing in this folder asks which language it has.
import type { TextFile } from "../../contract/place.ts";
import type { Range } from "../../json/range.ts";
import type { Lowered, Node } from "../tree/nodes.ts";
import type { LibraryRow } from "./library.ts";
import type { SourceFiles } from "./modules/source-files.ts";
import type { ServerTable } from "./servers/table.ts";

/** How files name each other. */
export interface ImportRules {
  /** Of the files that can import each other. */
  extensions: readonly string[];
  /** The repository's files that a specifier stands for: one module, or all of a package. None for installed code. */
  resolve(specifier: string, importer: string, files: SourceFiles): readonly string[] | undefined;
  /** Set where a member of a package may be a package too: `a.b` and `c` give `a.b.c`. */
  subpackage?(specifier: string, name: string): string;
  /** A file can import another only if one of its `importedWords` is among the other's `wordsFor`. This spares parses. */
  importedWords(text: string, path: string, files: SourceFiles): Iterable<string>;
  wordsFor(path: string, lowered: Lowered): Iterable<string>;
  /** The names that a file may export. Without it, a look-up parses each file of the package that mentions the name. */
  declaredNames?(text: string): readonly string[];
  /** The files that may give a class a method, besides its own. See `ClassNode.isExtension`. */
  extendersOf?(className: string, method: string, path: string, files: SourceFiles): readonly string[];
  /** Set where a package may be large. A name or a value is not followed into files with more text than this in all. */
  maxImporterText?: number;
  /** Matches the text of each file that may be one value as a whole. See `Lowered.whole`. */
  whole?: RegExp;
  /** Matches the text of each file that may use or pass on another's exports without naming them. */
  reexport?: RegExp;
}

/** The names of installed code, each as a path such as `a2a.types.AgentCard`. */
export interface SdkNames {
  /** Whether the SDK has it, so that a wildcard import brings it in. */
  has(path: string): boolean;
  /** Whether it is the official SDK's card. */
  isCard(path: string): boolean;
  /** Whether calling it makes an object that only holds its arguments. */
  isDataClass(path: string): boolean;
  /** The value of a constant. `isEnum` is set where a string that interpolates it may show something else. */
  constant(path: string): { value: string; isEnum?: boolean } | undefined;
}

export interface Dialect {
  /** Parses a file, and sets its `comments`. Each node has that file. */
  lower(file: TextFile, extension: string): Lowered | { syntaxError: Range };
  imports: ImportRules;
  library: readonly LibraryRow[];
  sdk: SdkNames;
  /** Whether unseen code that gets a value is part of a user interface. */
  shows?: (receiver: Node) => boolean;
  /** Without it, nothing is said of how a card is served. */
  servers?: ServerTable;
}
