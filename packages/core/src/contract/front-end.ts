import type { Edit, TextEdit } from "../edit/edits.ts";
import type { JsonDocument, Source } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import type { Target } from "../spec/versions.ts";
import type { CardOrigin } from "./card-origin.ts";
import type { ObservationKind } from "./observation-kinds.ts";
import type { Place, TextFile } from "./place.ts";
import type { Wiring } from "./wiring.ts";

/** Why a front end cannot apply a fix. Where it gives the edit all the same, that can serve as a suggestion. */
export type PrintObstacle = "form" | "otherFile";

/** The first code that relies on what a fix would change. `unsearched` where the other files could not all be read. */
export type Dependent = Place | "unsearched";

export type Printed =
  { edit: TextEdit; obstacle?: undefined; dependent?: Dependent } | { edit?: TextEdit; obstacle: PrintObstacle };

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
  /** The strings that an unknown value may be or hold, such as a default or a branch, or that an open list may gain. */
  alternativesAt(at: Located): readonly (readonly StringPart[])[];
  /** Whether a spread or a later change may add entries to a list or an object. */
  isOpen(at: Located): boolean;
  /** Each unknown value, and each open list or object. */
  all: readonly Located[];
}

/** What a front end sees in code, and the card's JSON cannot show: a syntax error, or a keyword that the SDK refuses. */
export interface Observation {
  kind: ObservationKind;
  place: Place;
  /** Raw values for the message. */
  data?: Record<string, string | number>;
  /** Made by `spliceCode`. Observations that share one array are repaired together or not at all. */
  fix?: Edit[];
  /** The code that the fix would break. */
  dependent?: Dependent;
  /** What holds instead where the card must go on serving v0.3 clients. */
  forDual?: Observation;
}

/** One card of a file. */
export interface CardSource {
  /** The card as it would be served. For a JSON file, the file itself. */
  document: JsonDocument;
  /** None for a JSON file, where all is known. */
  unknowns?: Unknowns;
  /** The layout that the card's SDK or class serves, whatever the config asks for. */
  layout?: Target;
  /** Set where an official SDK of 0.x serves the card: that SDK, as a message names it. */
  oldSdk?: string;
  /** Set where a framework builds the card. Its release decides the layout, and `layout` is only that of `document`. */
  framework?: string;
  /** The name that the code gives the card. It tells the cards of one file apart across versions. */
  name?: string;
  observations?: readonly Observation[];
  /** Set for a card in code whose server is in view. */
  wiring?: Wiring;
  /** A `mark` that is a range counts in the document's text. Without `at` and `mark`, the start of the card. */
  placeOf(at: Located | undefined, mark?: "key" | Range): Place;
  /** The edits as one replacement in the linted file. */
  print(edits: readonly Edit[]): Printed;
  /** A text with each quoted field name as the author would type it at a value: `"default_input_modes"` in Python. */
  respell?(text: string, at: Located | undefined): string;
  /** For a value that a framework supplies, a sentence that says which argument sets it. It ends each message there. */
  noteOn?(at: Located): string | undefined;
}

export interface FileReading {
  file: TextFile;
  bom: string;
  /** Empty where the file holds no card. */
  cards: CardSource[];
  /** Where the file may hold a card, or serves one, that cannot be read. */
  observations?: readonly Observation[];
  /** The repository's paths of the other files that the cards rest on: imports and importers. */
  imports?: readonly string[];
}

/** Turns a file of one language into any number of cards. It runs none of the file's code. */
export interface FrontEnd {
  read(source: Source, file: CardOrigin): FileReading;
}
