import type { Observation } from "../../contract/front-end.ts";
import type { PlaceInRepository } from "../../contract/repository.ts";
import type { TextEdit } from "../../edit/edits.ts";
import type { Target } from "../../spec/versions.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import type { Dialect } from "../analysis/dialect.ts";
import type { Program } from "../analysis/program.ts";
import type { Module } from "../tree/module.ts";
import type { ObjectValue } from "./values.ts";
import type { WireBuilder } from "./wire.ts";

/** A card as its SDK would serve it. */
export interface CodeCard {
  root: ObjectValue;
  /** Set for a card of the SDK or of the project's own class. A dict or an untyped object follows the config. */
  layout?: Target;
  /** See `CardSource`. */
  oldSdk?: string;
  framework?: string;
  observations?: Observation[];
}

export interface ReadingContext {
  /** The linted file. */
  module: Module;
  program: Program;
  wire: WireBuilder;
  /** None for text that lies in no repository. */
  repository: PlaceInRepository | undefined;
}

/** How a fix writes new code. */
export interface Spelling {
  true: string;
  false: string;
  null: string;
  /** Of a record whose keys do not show it. */
  keyForm: ObjectValue["keyForm"];
  /** Set where `__proto__: x` makes no member. */
  hasPrototypes?: boolean;
  /** What stands between a key and its value, where that is not `: `. */
  assignment?: string;
  /** Set where a new list needs a type: the brackets of a list of strings. No other list or object is then written. */
  stringList?: readonly [open: string, close: string];
  /** Widens an edit of a text to what the language's formatter would change with it. */
  realign?: (text: string, edit: TextEdit) => TextEdit;
}

/** All that is particular to one programming language. A run has one such object for each. */
export interface Language extends Dialect {
  /** As messages name it. */
  nameOf(extension: string): string;
  spelling: Spelling;
  /** One for each, in order. They come together since the cards of a file share their migration. */
  readCards(cards: readonly FoundCard[], context: ReadingContext): CodeCard[];
}
