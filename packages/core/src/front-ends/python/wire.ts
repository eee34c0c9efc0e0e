import type { EntryRanges, Member, ObjectValue, Value } from "../code/values.ts";
import type { Sharing } from "./sharing.ts";
import { childIn, placeOfNode, type SyntaxNode } from "./syntax/nodes.ts";
import {
  isNone,
  mayHaveMoreKeys,
  valueNodeOf,
  type Evaluated,
  type Item,
  type KeyedItem,
  type PythonList,
  type PythonObject,
} from "./values/evaluated.ts";

const rangesOf = ({ node }: Item): EntryRanges | undefined =>
  node && { file: node.file, whole: node.range, value: valueNodeOf(node).range };

/** Turns evaluated expressions into the values that the rules see. */
export class WireBuilder {
  constructor(private readonly sharing: Sharing) {}

  /** As `json.dumps` would write it. What an instance turns into is up to its class. */
  plain(value: Evaluated): Value {
    if (value.kind === "scalar") return { kind: "scalar", value: value.value, ...this.#origin(value) };
    if (value.kind === "list") return this.list(value, (item) => this.plain(item));
    return value.kind === "object" && !value.class ? this.dict(value) : this.unknown(value);
  }

  dict(value: PythonObject, convert = (entry: KeyedItem) => this.plain(entry.value)): ObjectValue {
    const members = value.entries.map((entry) => {
      const converted = convert(entry);
      const isRead = value.later.reads(entry.key);
      return { ...this.member(entry, entry.key, isRead ? { ...converted, isShared: () => true } : converted), isRead };
    });
    return this.object(value, members);
  }

  /** The keywords of a class that is not the SDK's, and of those inside it. `None` sets nothing. */
  keywords(value: PythonObject): ObjectValue {
    const convert = (inner: Evaluated): Value => {
      if (inner.kind === "list") return this.list(inner, convert);
      const hasFields = inner.kind === "object" && (!inner.class || inner.entries.length > 0);
      return hasFields ? this.keywords(inner) : this.plain(inner);
    };
    const members = value.entries.map((entry) =>
      this.member(entry, entry.key, isNone(entry.value) ? undefined : convert(entry.value)),
    );
    return this.object(value, members);
  }

  unknown(value: Evaluated): Value {
    return { kind: "unknown", ...this.#origin(value) };
  }

  list(list: PythonList, convert: (item: Evaluated) => Value): Value {
    return {
      kind: "list",
      elements: list.items.map((item) => ({ value: convert(item.value), ranges: rangesOf(item) })),
      isOpen: list.isOpen,
      // A tuple that loses an item may become that item, and a set may become a dict.
      brackets: list.node.type === "list" ? list.node.range : undefined,
      ...this.#origin(list),
    };
  }

  object(object: PythonObject, members: Member[]): ObjectValue {
    const { node } = object;
    const brackets: SyntaxNode | undefined = node.type === "call" ? childIn(node, "arguments") : node;
    return {
      kind: "object",
      members,
      isOpen: mayHaveMoreKeys(object) || object.positional.length > 0,
      brackets: brackets?.range,
      head: childIn(node, "function")?.range,
      keyForm: node.type === "call" ? "keyword" : "quoted",
      ...this.#origin(object),
    };
  }

  member(entry: KeyedItem, key: string, value: Value | undefined): Member {
    return { key, keyPlace: placeOfNode(entry.keyNode), value, ranges: rangesOf(entry) };
  }

  #origin({ node, hops }: Evaluated): Pick<Value, "place" | "isShared"> {
    return { place: placeOfNode(node), isShared: hops.length > 0 ? this.sharing.note(hops) : undefined };
  }
}
