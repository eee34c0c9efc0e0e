import type { SourceProblem, TextFile } from "../../contract/front-end.ts";
import type { PlaceInRepository } from "../../contract/repository.ts";
import type { Range } from "../../json/range.ts";
import type { Target } from "../../spec/versions.ts";
import type { Imports } from "./imports.ts";
import type { ObjectValue } from "./values.ts";

export interface CodeCard {
  root: ObjectValue;
  /** The variable or function that holds it. */
  name?: string;
  /** Set for a card of the SDK or of the project's own class. A dict or an untyped object follows the config. */
  layout?: Target;
  problems?: SourceProblem[];
}

export interface CodeContext {
  /** None for text that lies in no repository. */
  repository: PlaceInRepository | undefined;
  imports: Imports;
}

/** The cards in order of position, or the first syntax error of a file that seems to hold one. */
export type CodeReading = { cards: CodeCard[] } | { syntaxError: Range };

/** All that is particular to one programming language. */
export interface Language {
  /** As messages name it. */
  name: string;
  /** It sets `comments` on each file that it parses. Every place in the linted file has `file` itself as its file. */
  read(file: TextFile, context: CodeContext): CodeReading;
  literals: { true: string; false: string; null: string };
}
