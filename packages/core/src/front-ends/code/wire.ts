import type { StringPart } from "../../contract/front-end.ts";
import type { Place, TextFile } from "../../contract/place.ts";
import { wireKeyOf } from "../analysis/cards/candidate.ts";
import type { FoundCard } from "../analysis/cards/find-cards.ts";
import type { Dependents } from "../analysis/dependents.ts";
import {
  isNothing,
  valueNodeOf,
  type Entry,
  type Evaluated,
  type EvaluatedList,
  type EvaluatedRecord,
  type Item,
  type Pieces,
} from "../analysis/values/evaluated.ts";
import { placeOf } from "../tree/build.ts";
import { codeAt, entriesOf, headOf } from "../tree/navigate.ts";
import type { Node } from "../tree/nodes.ts";
import type { EntryRanges, Member, ObjectValue, UnknownValue, Value } from "./values.ts";

/** Lists that hold each other twice would give a card of exponential size. */
const MAX_VALUES = 200_000;
const MAX_DEPTH = 32;
const MAX_ALTERNATIVES = 32;

function stringPartsOf(pieces: Pieces): StringPart[] {
  const parts: StringPart[] = [];
  for (const piece of pieces) {
    const text = piece.kind === "scalar" ? String(piece.value) : undefined;
    if (text !== undefined || parts.length === 0 || parts.at(-1)?.text !== undefined)
      parts.push({ text, place: placeOf(piece.node) });
  }
  return parts;
}

function alternativesOf(value: Evaluated): readonly Evaluated[] {
  if (value.kind === "list") return value.possible?.map((item) => item()) ?? [];
  return value.kind === "unknown"
    ? [...(value.alternatives?.() ?? []), ...(value.fallback ? [value.fallback()] : [])]
    : [];
}

/** The strings that are written for a value, or inside it. */
function stringsFor(start: readonly Evaluated[]): StringPart[][] {
  const values = new Set(start);
  const strings: StringPart[][] = [];
  for (const value of values) {
    if (values.size > MAX_ALTERNATIVES * 8 || strings.length >= MAX_ALTERNATIVES) break;
    const inside = value.kind === "list" ? value.items : value.kind === "record" ? value.entries : [];
    const pieces =
      value.kind === "unknown"
        ? value.pieces
        : value.kind === "scalar" && typeof value.value === "string"
          ? (value.pieces ?? [value])
          : undefined;
    if (pieces) strings.push(stringPartsOf(pieces));
    for (const other of [...inside.map((item) => item.value), ...[value, ...(pieces ?? [])].flatMap(alternativesOf)])
      values.add(other);
  }
  return strings;
}

/** What a finding about an omitted field marks: the name of the class, or else the opening bracket. */
export function headPlaceOf({ node }: EvaluatedRecord): Place {
  const head = node.kind === "call" || node.kind === "record" ? headOf(node) : undefined;
  const start = node.range[0];
  return head && head.range[0] >= start ? placeOf(head) : { file: node.file, range: [start, start + 1] };
}

/** Where only its type says that `Modes{"a"}` or `new() { "a" }` is a list, it is lowered to a record without entries. */
export function asList(value: Evaluated): EvaluatedList | undefined {
  if (value.kind === "list") return value;
  if (value.kind !== "record" || value.entries.length > 0) return undefined;
  const { node, positional: items, isOpen, uses } = value;
  return { kind: "list", node, items, isOpen: isOpen || uses.changes.length > 0, uses };
}

/** Turns evaluated expressions into the values that the rules see. */
export class WireBuilder {
  /** The syntax errors of the imported files that unknown values come from. */
  readonly syntaxErrors = new Set<Place>();
  readonly #sites: Map<Evaluated, Node>;
  #values = 0;
  #depth = 0;

  constructor(
    readonly linted: TextFile,
    readonly dependents: Dependents,
    cards: readonly FoundCard[],
    private readonly keyForm: ObjectValue["keyForm"],
  ) {
    this.#sites = new Map(cards.map(({ record, site }) => [record, site]));
  }

  /** As a JSON encoder would write it. What an instance turns into is up to its class. */
  plain(value: Evaluated): Value {
    if (value.kind === "list") return this.list(value, (item) => this.plain(item));
    if (value.kind === "record" && !value.type) return this.bounded(value, () => this.dict(value));
    if (value.kind !== "scalar") return this.unknown(value);
    const parts = value.pieces && stringPartsOf(value.pieces);
    return { kind: "scalar", value: value.value ?? null, parts, place: placeOf(value.node), origin: value };
  }

  /** A key whose value is `undefined` is not served. */
  dict(record: EvaluatedRecord, convert = (entry: Entry) => this.plain(entry.value)): ObjectValue {
    const isUndefined = ({ value }: Entry) => value.kind === "scalar" && value.value === undefined;
    return this.object(
      record,
      record.entries.map((entry) =>
        this.member(record, entry, entry.key, isUndefined(entry) ? undefined : convert(entry)),
      ),
    );
  }

  /** An instance of a class that is not the SDK's, and those inside it. A null sets nothing. */
  keywords(record: EvaluatedRecord): ObjectValue {
    const convert = (inner: Evaluated): Value => {
      if (inner.kind === "list") return this.list(inner, convert);
      const hasFields = inner.kind === "record" && (!inner.type || inner.entries.length > 0);
      return hasFields ? this.bounded(inner, () => this.keywords(inner)) : this.plain(inner);
    };
    const members = record.entries.map((entry) =>
      this.member(
        record,
        entry,
        wireKeyOf(entry, record.type),
        isNothing(entry.value) ? undefined : convert(entry.value),
      ),
    );
    return this.object(record, members);
  }

  /** A value that is written out keeps its strings, where a secret may be. */
  unknown(value: Evaluated): UnknownValue {
    const [pieces, syntaxError] = value.kind === "unknown" ? [value.pieces, value.syntaxError] : [];
    if (syntaxError) this.syntaxErrors.add(syntaxError);
    const parts = pieces?.some(({ kind }) => kind === "scalar") ? stringPartsOf(pieces) : undefined;
    const alternatives = stringsFor(
      value.kind === "unknown" ? [value, ...(pieces ?? [])].flatMap(alternativesOf) : [value],
    );
    return { kind: "unknown", parts, alternatives, place: placeOf(value.node), origin: value };
  }

  list(list: EvaluatedList, convert: (item: Evaluated) => Value): Value {
    const { node, items, isOpen } = list;
    return this.bounded(list, () => ({
      kind: "list",
      elements: items.map((item) => ({ value: convert(item.value), ranges: this.rangesOf(item, list) })),
      isOpen,
      alternatives: stringsFor(alternativesOf(list)),
      brackets: node.kind === "list" ? node.brackets : undefined,
      place: placeOf(node),
      origin: list,
    }));
  }

  object(record: EvaluatedRecord, members: Member[]): ObjectValue {
    const node = this.#nodeOf(record);
    const isBracketed =
      (node.kind === "call" || node.kind === "record") && record.entries.some((entry) => entry.node?.parent === node);
    const written = node.kind === "call" || node.kind === "record" ? node : undefined;
    const [first] = written ? entriesOf(written) : [];
    const keyForm =
      node.kind === "call" ? "keyword" : first ? (/^\w?["'`]/.test(codeAt(first)) ? "quoted" : "bare") : this.keyForm;
    return {
      kind: "object",
      members,
      isOpen: record.isOpen || record.positional.length > 0,
      brackets: isBracketed || written?.items.length === 0 ? written?.brackets : undefined,
      head: written && headOf(written)?.range,
      keyForm,
      place: placeOf(node),
      origin: record,
    };
  }

  member(owner: EvaluatedRecord, entry: Entry, key: string, value: Value | undefined): Member {
    return {
      key,
      writtenKey: entry.key,
      keyPlace: placeOf(entry.keyNode),
      value,
      ranges: this.rangesOf(entry, owner),
    };
  }

  #nodeOf(container: Evaluated): Node {
    return this.#sites.get(container) ?? container.node;
  }

  /** Only what stands between the container's own brackets can be taken out. */
  rangesOf({ node }: Item, container: Evaluated): EntryRanges | undefined {
    return node?.parent === this.#nodeOf(container)
      ? { file: node.file, whole: node.range, value: valueNodeOf(node).range }
      : undefined;
  }

  /** Converts a container, unless the card is too large or too deep already. */
  bounded(value: EvaluatedList | EvaluatedRecord, convert: () => Value): Value {
    this.#values += (value.kind === "list" ? value.items : value.entries).length;
    if (this.#values > MAX_VALUES || this.#depth >= MAX_DEPTH) return { kind: "unknown", place: placeOf(value.node) };
    this.#depth++;
    const converted = convert();
    this.#depth--;
    return converted;
  }
}
