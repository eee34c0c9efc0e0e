import type { StringPart, Unknowns } from "../../contract/front-end.ts";
import type { TextFile } from "../../contract/place.ts";
import { JsonDocument } from "../../json/document.ts";
import type { Key, Located } from "../../json/located.ts";
import { maskSecrets } from "../../secrets/conceal.ts";
import { shorten } from "../../text/escape.ts";
import { memoize } from "../../util/memoize.ts";
import { codeAt } from "../tree/navigate.ts";
import type { Element, Member, ObjectValue, Value } from "./values.ts";

const LONGEST_PLACEHOLDER = 200;
const JSON_NUMBER = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

const maskedTextOf = memoize((file: TextFile) => maskSecrets(file.text), new WeakMap());

/** Reports quote it, and it may hold a secret, as in `getenv("API_KEY", "…")`. */
const expressionOf = ({ place: { file, range } }: Value): string =>
  maskedTextOf(file)
    .slice(...range)
    .replace(/\s+/g, " ");

function toJsonText(value: Value): string {
  switch (value.kind) {
    case "unknown":
      return JSON.stringify(`{${shorten(expressionOf(value), LONGEST_PLACEHOLDER)}}`);
    case "scalar": {
      // As it is written, since the number 1.10 is meant as the version "1.10".
      const isPlainNumber = typeof value.value === "number" && JSON_NUMBER.test(codeAt(value.place));
      return isPlainNumber ? codeAt(value.place) : JSON.stringify(value.value);
    }
    case "list":
      return `[${value.elements.map((element) => toJsonText(element.value)).join(", ")}]`;
    case "object": {
      const members = value.members.flatMap(({ key, value }) =>
        value ? `${JSON.stringify(key)}: ${toJsonText(value)}` : [],
      );
      return `{${members.join(", ")}}`;
    }
  }
}

/** An entry that is served. Only a member has a key. */
export type ServedEntry = Element & Partial<Pick<Member, "key" | "keyPlace" | "writtenKey" | "note">>;

/** A card in code as the JSON that it would be served as, with the way back from each value to the code. */
export class ServedCard implements Unknowns {
  readonly document: JsonDocument;
  readonly all: Located[] = [];
  readonly #entries = new Map<Value, Map<Key, ServedEntry>>();

  constructor(readonly root: ObjectValue) {
    this.document = new JsonDocument(toJsonText(root));
    this.visit((at, value) => {
      if (value.kind === "unknown" || (value.kind !== "scalar" && value.isOpen)) this.all.push(at);
    });
  }

  visit(onValue: (at: Located, value: Value) => void): void {
    const walk = (at: Located): void => {
      onValue(at, this.entryAt(at).value);
      for (const entry of at.isList() ? at.elements : at.members) walk(entry);
    };
    if (this.document.root) walk(this.document.root);
  }

  entryAt(at: Located): ServedEntry {
    if (!at.parent) return { value: this.root };
    const entry = this.#entriesOf(this.entryAt(at.parent).value).get(at.key);
    if (!entry) throw new Error(`The card has no value at ${at.pointer}.`);
    return entry;
  }

  expressionAt(at: Located): string | undefined {
    const { value } = this.entryAt(at);
    return value.kind === "unknown" ? expressionOf(value) : undefined;
  }

  unmaskedAt(at: Located): string | undefined {
    const { value } = this.entryAt(at);
    return value.kind === "unknown" ? codeAt(value.place).replace(/\s+/g, " ") : undefined;
  }

  partsAt(at: Located): readonly StringPart[] | undefined {
    const { value } = this.entryAt(at);
    return value.kind === "unknown" ? value.parts : undefined;
  }

  alternativesAt(at: Located): readonly (readonly StringPart[])[] {
    const { value } = this.entryAt(at);
    return ("alternatives" in value ? value.alternatives : undefined) ?? [];
  }

  isOpen(at: Located): boolean {
    const { value } = this.entryAt(at);
    return "isOpen" in value && value.isOpen;
  }

  #entriesOf(container: Value): Map<Key, ServedEntry> {
    let entries = this.#entries.get(container);
    if (entries) return entries;
    entries = new Map<Key, ServedEntry>(container.kind === "list" ? container.elements.entries() : []);
    for (const { value, ...member } of container.kind === "object" ? container.members : []) {
      if (value) entries.set(member.key, { ...member, value });
    }
    this.#entries.set(container, entries);
    return entries;
  }
}
