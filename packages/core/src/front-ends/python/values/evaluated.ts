// What an expression evaluates to, under the names that the code uses.
import { fold } from "../../../text/words.ts";
import type { Variable } from "../names/module.ts";
import type { SyntaxNode } from "../syntax/nodes.ts";
import type { LaterUse } from "./later-use.ts";

/** A name through which a value was reached. */
export interface Hop {
  variable: Variable;
  reference: SyntaxNode;
  /** `part` takes one entry of the value, and `call` the result of a function. */
  how: "whole" | "part" | "call";
}

interface Expression {
  node: SyntaxNode;
  hops: readonly Hop[];
}

export interface PythonScalar extends Expression {
  kind: "scalar";
  value: null | boolean | number | string;
  /** An f-string shows the member of an enum differently in each version of Python. */
  isEnum?: boolean;
  /** The dotted path of one of the SDK's constants. */
  constant?: string;
}

export interface PythonUnknown extends Expression {
  kind: "unknown";
  /** What is written, where only a later change makes the value unknown. */
  written?: Evaluated;
}

export interface Item {
  value: Evaluated;
  /** As it stands between the brackets. None for an item that a splat or a `+` brings in. */
  node?: SyntaxNode;
}

export interface PythonList extends Expression {
  kind: "list";
  items: Item[];
  isOpen: boolean;
}

export interface KeyedItem extends Item {
  key: string;
  keyNode: SyntaxNode;
}

/** A dict, or the keywords of a call that makes an instance. */
export interface PythonObject extends Expression {
  kind: "object";
  entries: KeyedItem[];
  /** Whether an unknown splat or key may add entries. What later code may add is in `later`. */
  hasUnknownKeys: boolean;
  later: LaterUse;
  /** None for a dict. `path` is set for a class of an installed package. */
  class?: { name: string; path: string | undefined };
  positional: Item[];
}

export type Evaluated = PythonScalar | PythonUnknown | PythonList | PythonObject;

export const unknownAt = (node: SyntaxNode): PythonUnknown => ({ kind: "unknown", node, hops: [] });

export const asChanged = (value: Evaluated): PythonUnknown =>
  value.kind === "unknown" ? value : { kind: "unknown", node: value.node, hops: value.hops, written: value };

export const asWritten = (value: Evaluated): Evaluated => (value.kind === "unknown" ? (value.written ?? value) : value);

export const isNone = (value: Evaluated): boolean => value.kind === "scalar" && value.value === null;

export const mayHaveMoreKeys = ({ hasUnknownKeys, later, entries }: PythonObject): boolean =>
  hasUnknownKeys || later.mayAddTo(entries.map(({ key }) => key));

/** The entry for a field, in any casing. */
export const entryFor = ({ entries }: PythonObject, field: string): KeyedItem | undefined =>
  entries.find(({ key }) => fold(key) === fold(field));

/** The expression of an entry, without its key. */
export const valueNodeOf = (entry: SyntaxNode): SyntaxNode =>
  entry.type === "pair" || entry.type === "keyword_argument" ? (entry.children.at(-1) ?? entry) : entry;
