import { lazily } from "../../../util/lazily.ts";
import type { CallNode, ClassNode, Node, RecordNode } from "../../tree/nodes.ts";

/** Any entry of a list or a record. */
export const ANY = "*";
/** The result of a function, or an instance of a class. */
export const RESULT = "()";
/** What unseen code gives back may be the value. That counts only once the program reads or sets a key of it. */
export const MAYBE = "?";
/** The value as JSON text. It follows `MAYBE`, and only decoding gets past it. */
export const TEXT = '"';

/** The way from an expression to the traced value. In `card`, a tag is at `["skills", ANY, "tags", ANY]`. Keys are folded. */
export type Path = readonly string[];

export interface Mutation {
  /** `fill` changes what is under a key, and so supplies it where it is absent: `card.skills.append(x)`. */
  how: "set" | "remove" | "fill" | "append" | "extend" | "merge" | "rearrange";
  /** None where it is unknown, or does not apply. */
  key?: string;
  keyNode?: Node;
  value?: Node;
  /** The expression that stands for the changed value. */
  target: Node;
  node: Node;
  isOnCopy: boolean;
}

/** A call, or a function whose result a framework takes, that gets the value or something that holds it. */
export interface Handover {
  /** `installed` is unseen code outside the repository, and `unresolved` is unseen code that may be inside. */
  to: "logs" | "sends" | "serves" | "consumes" | "installed" | "unresolved";
  node: Node;
  path: Path;
}

/** What the whole program does with one value. */
export class Uses {
  readonly changes: Mutation[] = [];
  /** Without a key, it reads the value itself, or any of its entries. */
  readonly reads: { key?: string; node: Node }[] = [];
  readonly handovers: Handover[] = [];
  /** The expressions that make a new list or record of its entries. */
  readonly copies: Node[] = [];
  /** For a function or a class: where it is called or instantiated. */
  readonly calls: (CallNode | RecordNode)[] = [];
  readonly subclasses: ClassNode[] = [];
  /** The types that it, or what holds it, is declared with. The nearest comes first. */
  readonly types: { type: Node; path: Path }[] = [];
  /** Set where it may have further uses: importers cannot be sought, or the trace met a limit. */
  isPartial = false;

  handedTo(...receivers: Handover["to"][]): Handover[] {
    return this.handovers.filter(({ to }) => receivers.includes(to));
  }

  /** Where unseen code gets it, alone or among options. Such code seldom reaches deeper into what it is given. */
  get escape(): Handover | undefined {
    return this.#escape();
  }

  readonly #escape = lazily(() => this.handedTo("installed", "unresolved").find(({ path }) => path.length <= 2));
}
