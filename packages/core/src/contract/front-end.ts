import type { Edit, TextEdit } from "../edit/edits.ts";
import type { JsonDocument, Source } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import type { Target } from "../spec/versions.ts";
import type { CardFile } from "./card-file.ts";

/** A text that findings can point into. It has no byte order mark. */
export interface TextFile {
  /** From the repository's root. None for a card that lies in no repository. */
  path?: string;
  text: string;
  /** Where the comments are, in a language that has them. */
  comments?: readonly Range[];
  /** Where code writes a card's secrets. The text alone may not tell, as when a harmless name holds one. */
  secrets?: Range[];
}

/** Where something is written: in the linted file, or in one that it imports. */
export interface Place {
  file: TextFile;
  range: Range;
}

/** Why a front end cannot apply a fix. Where it gives the edit all the same, a person may choose to apply it. */
export type PrintObstacle = "form" | "otherFile" | "shared";

export type Printed = { edit: TextEdit; obstacle?: undefined } | { edit?: TextEdit; obstacle: PrintObstacle };

/** A piece of a string that code puts together. `f"http://{host}/"` has three, of which the second has no text. */
export interface StringPart {
  text: string | undefined;
  place: Place;
}

/** What a card in code leaves to run time. In the card's document, a placeholder stands for each unknown value. */
export interface Unknowns {
  /** The code of a value that is unknown, such as `load_skills()`, with its secrets masked. */
  expressionAt(at: Located): string | undefined;
  /** The same with its secrets, to compare and never to show. */
  unmaskedAt?(at: Located): string | undefined;
  /** The pieces of an unknown string of which some are written out. No two neighbours both lack text. */
  partsAt(at: Located): readonly StringPart[] | undefined;
  /** The strings that an unknown value may be or hold: a default, a branch, or what later code may replace. */
  alternativesAt(at: Located): readonly (readonly StringPart[])[];
  /** Whether a spread or a later change may add entries to a list or an object. */
  isOpen(at: Located): boolean;
  /** Each unknown value, and each open list or object. */
  all: readonly Located[];
}

/** What only a front end can see, such as a syntax error or a keyword that the SDK refuses. */
export interface SourceProblem {
  /** The rule that it is reported under. */
  rule: string;
  /** `{{name}}` stands for a value of `data`. Text from the file belongs in `data`, where it is made safe to print. */
  message: string;
  data?: Record<string, string | number>;
  place: Place;
  /** The value of the card that it is about, for its pointer. */
  at?: Located;
  /** Edits of the linted file, which do not overlap. */
  fix?: TextEdit[];
  /** What is left to do once the fix is applied, as a sentence. */
  afterFix?: string;
  suggestions?: { description: string; edits: TextEdit[] }[];
}

/** One card of a file. */
export interface CardSource {
  /** The card as it would be served. For a JSON file, the file itself. */
  document: JsonDocument;
  /** None for a JSON file, where all is known. */
  unknowns?: Unknowns;
  /** The layout that the card's SDK or class serves, whatever the config asks for. */
  layout?: Target;
  /** The name that the code gives the card. It tells the cards of one file apart across versions. */
  name?: string;
  problems?: readonly SourceProblem[];
  /** A `mark` that is a range counts in the document's text. Without `at` and `mark`, the start of the card. */
  placeOf(at: Located | undefined, mark?: "key" | Range): Place;
  /** The edits as one replacement in the linted file. */
  print(edits: readonly Edit[]): Printed;
  /** A text with each quoted field name as the author would type it at a value: `"default_input_modes"` in Python. */
  respell?(text: string, at: Located | undefined): string;
}

export interface FileReading {
  file: TextFile;
  bom: string;
  /** Empty where the file holds no card. */
  cards: CardSource[];
  /** Set where the file may hold a card, but cannot be read. */
  problem?: SourceProblem;
  /** The repository's paths of the other files that the cards were read from. */
  imports?: readonly string[];
}

/** Turns a file of one language into any number of cards. It runs none of the file's code. */
export interface FrontEnd {
  read(source: Source, file: CardFile): FileReading;
}
