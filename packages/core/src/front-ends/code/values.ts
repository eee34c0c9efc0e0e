// What a language's reader makes of a card: its values under their wire names, each with the place where it is written.
import type { StringPart } from "../../contract/front-end.ts";
import type { Place, TextFile } from "../../contract/place.ts";
import type { Range } from "../../json/range.ts";
import type { Evaluated } from "../analysis/values/evaluated.ts";

interface Written {
  /** The expression that a finding marks. For a name, that is the expression which the name stands for. */
  place: Place;
  /** What it was evaluated from. None for a value that the SDK adds. */
  origin?: Evaluated;
}

export interface ScalarValue extends Written {
  kind: "scalar";
  value: null | boolean | number | string;
  /** Set for a string that code puts together. */
  parts?: readonly StringPart[];
}

/** A value that only running the code would tell. Two with the same code count as unchanged in a comparison. */
export interface UnknownValue extends Written {
  kind: "unknown";
  parts?: readonly StringPart[];
  alternatives?: readonly (readonly StringPart[])[];
}

/** Where an entry stands between the brackets of its list or object. */
export interface EntryRanges {
  file: TextFile;
  /** With its key, and without its comma. */
  whole: Range;
  /** The value as it is written here, which may be a name. In the shorthand `{ url }`, the same as `whole`. */
  value: Range;
}

export interface Element {
  value: Value;
  /** None for an entry that a fix cannot take out: one that a spread brings in, or that the SDK adds. */
  ranges?: EntryRanges;
}

export interface Member {
  /** As it is served. An object has each key once. */
  key: string;
  /** None for a key that the SDK adds. */
  keyPlace?: Place;
  /** None for a key that is written and not served, as with `provider: undefined` or `provider=None`. */
  value: Value | undefined;
  ranges?: EntryRanges;
  /** The key as the code has it. */
  writtenKey?: string;
  /** See `CardSource.noteOn`. */
  note?: string;
}

interface WrittenContainer extends Written {
  /** Whether a spread or a later change may add entries. An entry that they may replace has an unknown value. */
  isOpen: boolean;
  /** From the opening bracket to just after the closing one. None where no entry can be added or removed. */
  brackets?: Range;
}

export interface ListValue extends WrittenContainer {
  kind: "list";
  elements: Element[];
  /** The strings that are written for what an open list may gain. */
  alternatives?: UnknownValue["alternatives"];
}

export interface ObjectValue extends WrittenContainer {
  kind: "object";
  members: Member[];
  /** What a finding about the object as a whole marks, such as `AgentSkill`. Without it, the opening bracket. */
  head?: Range;
  /** How a new key is written. `keyword` is `name=value`, and the others are `name: value`. */
  keyForm: "quoted" | "bare" | "keyword";
  /** Set where a field's name in the code is not its wire name. */
  spell?: (field: string) => string;
  /** Set where a class or a type decides what the object may hold. A fix then writes no new object into it. */
  isTyped?: boolean;
  /** The keys that the type demands even when they are empty. A fix removes none of them. */
  demandedKeys?: readonly string[];
}

export type Value = ScalarValue | UnknownValue | ListValue | ObjectValue;
