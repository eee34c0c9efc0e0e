import type { Unknowns } from "../contract/front-end.ts";
import type { Located } from "../json/located.ts";
import type { Kind } from "../spec/fields.ts";
import { fieldsOf, vocabularyOf } from "../spec/vocabulary.ts";
import { snakeCase } from "../text/words.ts";
import type { Parser, Reaction } from "./parser.ts";
import { quirkOf, type QuirkId } from "./quirks.ts";

/** One value of a card that a client cannot handle. */
export interface Incompatibility {
  quirk: QuirkId | "noInterface" | "unknownValue";
  reaction: Reaction;
  at: Located;
  /** What the card has, as the start of a sentence. It quotes the card, so it is untrusted. */
  fact: string;
  /** What the client expects instead, where `fact` does not say. */
  expected?: string;
  remedy: string;
  /** The remedy to give when several clients share the finding and differ in `expected`. */
  commonRemedy?: string;
  /** The values at fault, if they are not simply `at`. */
  causes?: Located[];
}

/** For a card in code: what the client does depends on a value that is known only at run time. */
export function unknownValue(at: Located, fact: string): Incompatibility {
  return { quirk: "unknownValue", reaction: "unknown", at, fact, remedy: "Lint the served card" };
}

/** Looks up keys as one client spells them, and collects the incompatibilities found along the way. */
export class ClientReader {
  readonly incompatibilities: Incompatibility[] = [];

  constructor(
    readonly parser: Parser,
    readonly unknowns?: Unknowns,
  ) {}

  /** The member that the client reads as this field, even if it is null. */
  member(object: Located, name: string): Located | undefined {
    const exact = object.member(name);
    if (exact || this.parser.keys === "exact") return exact;
    if (this.parser.keys === "snakeCase") return object.member(snakeCase(name));
    return object.members.findLast((member) => member.name.toLowerCase() === name.toLowerCase());
  }

  /** As `member`, unless it is null. */
  field(object: Located, name: string): Located | undefined {
    const member = this.member(object, name);
    return member?.value === null ? undefined : member;
  }

  /** The fields of a union that the client finds set. */
  branches(union: Located, kind: Kind): Located[] {
    return Object.keys(fieldsOf(kind)).flatMap((name) => this.field(union, name) ?? []);
  }

  /** The member that holds this field under a spelling that the client does not read. */
  misspelled(object: Located, kind: Kind, name: string): Located | undefined {
    if (this.member(object, name)) return undefined;
    return object.members.find((member) => vocabularyOf(kind).fieldFor(member.name)?.name === name);
  }

  /** Records a quirk, if it harms this client. */
  record(quirk: QuirkId, at: Located, fact: string, causes?: Located[]): void {
    const reaction = this.parser.reactions[quirk];
    if (reaction) this.incompatibilities.push({ quirk, reaction, at, fact, causes, remedy: quirkOf(quirk).remedy });
  }
}
