// What an expression evaluates to, under the names that the code uses.
import type { Place } from "../../../contract/place.ts";
import { fold } from "../../../text/words.ts";
import type { ClassNode, LiteralNode, Node } from "../../tree/nodes.ts";
import type { Uses } from "../uses/uses.ts";

/** The pieces of a string that code puts together, of which none has pieces itself. */
export type Pieces = readonly (EvaluatedScalar | EvaluatedUnknown)[];

export interface EvaluatedScalar {
  kind: "scalar";
  /** Where the value is written. */
  node: Node;
  value: LiteralNode["value"];
  pieces?: Pieces;
  /** The path of the SDK's constant that it is. */
  constant?: string;
  /** Set where a string that interpolates it may show something else than its value. */
  isEnum?: boolean;
  /** Another place that writes the same value, such as a second caller. */
  twin?: Node;
}

export interface EvaluatedUnknown {
  kind: "unknown";
  node: Node;
  /** Set for a string of which some pieces are known. */
  pieces?: Pieces;
  /** What it may be: the branches of a choice, the arguments of callers, or what later code may replace. */
  alternatives?: () => readonly Evaluated[];
  /** What it is where nothing sets it: the default of a parameter, a setting or an environment variable. */
  fallback?: () => Evaluated;
  /** What is written, where only a later change or a spread makes the value unknown. */
  written?: Evaluated;
  /** Set where it comes from a file of the repository that does not parse. */
  syntaxError?: Place;
}

export interface Item {
  value: Evaluated;
  /** As it stands between some brackets, with its key. None for what an assignment or a default adds. */
  node?: Node;
}

export interface Entry extends Item {
  key: string;
  keyNode: Node;
  /** Set where a spread or a copy brings it in. */
  isInherited?: boolean;
}

interface EvaluatedContainer {
  /** The expression that makes it. */
  node: Node;
  /** Whether an unknown spread or a later change may add entries. */
  isOpen: boolean;
  uses: Uses;
}

export interface EvaluatedList extends EvaluatedContainer {
  kind: "list";
  items: Item[];
  /** What an open list may hold besides: an item that a branch or a loop adds. */
  possible?: readonly (() => Evaluated)[];
}

export interface RecordType {
  name: string;
  /** Of the installed class that it is or extends. */
  path?: string;
  /** Set for a class of the repository. */
  class?: ClassNode;
  /** Set where the entries are the arguments of a constructor, which need not be its fields. */
  hasConstructor?: boolean;
}

export interface EvaluatedRecord extends EvaluatedContainer {
  kind: "record";
  entries: Entry[];
  /** The arguments that have no name. */
  positional: Item[];
  type?: RecordType;
  /** The record that it copies most entries from. */
  source?: EvaluatedRecord;
}

export type Evaluated = EvaluatedScalar | EvaluatedUnknown | EvaluatedList | EvaluatedRecord;

/** Evaluates an expression in one frame. */
export type Evaluate = (node: Node) => Evaluated;

export const unknownAt = (node: Node, source?: Evaluated): EvaluatedUnknown => ({
  kind: "unknown",
  node,
  syntaxError: source?.kind === "unknown" ? source.syntaxError : undefined,
});

/** A written value that other code may replace. */
export function asChanged(written: Evaluated, ...others: (() => Evaluated)[]): EvaluatedUnknown {
  const alternatives = () => [written, ...others.map((other) => other())];
  return { ...unknownAt(written.node, written), written: asWritten(written), alternatives };
}

export const asWritten = (value: Evaluated): Evaluated => (value.kind === "unknown" ? (value.written ?? value) : value);

/** `None`, `null`, `nil` or `undefined`. */
export const isNothing = (value: Evaluated): boolean => value.kind === "scalar" && (value.value ?? null) === null;

/** Nothing, false, zero, a blank, or a list or a map that stays empty. */
export function isEmpty(value: Evaluated): boolean {
  if (value.kind === "scalar") return !value.value;
  if (value.kind === "unknown" || value.isOpen) return false;
  return value.kind === "list"
    ? value.items.length === 0
    : !value.type && value.entries.length + value.positional.length === 0;
}

/** Whether it is of a class, even one that is left to be inferred, as in `new()`. */
export const isInstance = ({ type, node }: EvaluatedRecord): boolean =>
  type !== undefined || (node.kind === "record" && node.type?.kind === "opaque");

/** The one value that several definitions agree on, or else an unknown one at `node`. */
export function agreed(values: readonly Evaluated[], node: Node): Evaluated {
  const [first, second] = new Set(values);
  if (first && !second) return first;
  if (first?.kind === "scalar" && values.every((other) => other.kind === "scalar" && other.value === first.value)) {
    return { ...first, twin: second?.node };
  }
  return { ...unknownAt(node), alternatives: () => values };
}

/** The entry for a field, in any casing. */
export const entryFor = ({ entries }: EvaluatedRecord, field: string): Entry | undefined =>
  entries.find(({ key }) => fold(key) === fold(field));

/** The expression of an item as it is written, without its key. */
export const valueNodeOf = (item: Node): Node => (item.kind === "entry" ? item.value : item);
