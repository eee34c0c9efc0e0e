import type { Edit, Suggestion } from "../edit/edits.ts";
import type { JsonDocument } from "../json/document.ts";
import type { Located } from "../json/located.ts";
import type { Range } from "../json/range.ts";
import type { Json } from "../json/value.ts";
import type { Card } from "../model/card.ts";
import type { CardOrigin } from "./card-origin.ts";
import type { Config } from "./config.ts";
import type { Severity } from "./finding.ts";
import type { Dependent, Observation, Unknowns } from "./front-end.ts";
import type { Place } from "./place.ts";
import type { RuleSettings } from "./rule-settings.ts";
import type { Wiring } from "./wiring.ts";

/** What a rule reports. The engine adds the position, the wording and the text edits. */
export interface Problem<MessageId extends string = string> {
  messageId: MessageId;
  /** Raw values for the message. The engine conceals secrets in them, escapes them and shortens them. */
  data?: Record<string, string | number>;
  /** None for the document as a whole. */
  at?: Located;
  /** The other values that this one problem stands for, such as the same unknown key in further skills. */
  repeats?: Located[];
  /** The field that the object at `at` lacks, so that an `ignore` pointer can name it. */
  missing?: string;
  /** What to underline instead of the value: its key (without one, its opening bracket), or any range. */
  mark?: "key" | Range;
  /** The code to underline instead, in any file. The problem is about that code, and holds even if `at` is unknown. */
  place?: Place;
  /** The one right repair, which loses nothing. Problems that share one array are repaired together or not at all. */
  fix?: Edit[];
  /** Code that the fix would break, where the rule knows of some. */
  dependent?: Dependent;
  suggestions?: Suggestion[];
}

export interface CodeContext<MessageId extends string = string> {
  observations: readonly Observation[];
  settings: RuleSettings;
  report: (problem: Problem<MessageId>) => void;
}

export interface DocumentContext<MessageId extends string = string> {
  document: JsonDocument;
  /** None if the document is not an agent card. */
  card: Card | undefined;
  file: CardOrigin;
  settings: RuleSettings;
  /** None for a JSON file. A rule need not look: the engine drops each problem that rests on an unknown value. */
  unknowns: Unknowns | undefined;
  /** See `CardSource`. */
  oldSdk?: string;
  wiring?: Wiring;
  /** The values at which the rules that ran before this one have an error that is not suppressed. */
  earlierErrors: readonly Located[];
  report: (problem: Problem<MessageId>) => void;
}

export interface CardContext<MessageId extends string = string> extends DocumentContext<MessageId> {
  card: Card;
}

/** A whole text, or the top-level fields that differ from the example card. An undefined field is left out. */
export type Example = string | Record<string, Json | undefined>;

/**
 * The values that a rule took to be known, as pointers: from the card's root (`/securitySchemes`), or from the problem's
 * value (`.`, `../protocolBinding`). `*` is every entry, and a last `**` is all that lies below. A list or an object
 * counts as known when no entry can be added to it, and an absent key when it cannot be added. Either one list, one for
 * each message, or one that is worked out.
 */
export type Assumptions<MessageId extends string = string> =
  string[] | Partial<Record<MessageId, string[]>> | ((card: Card, problem: Problem) => string[]);

/** Says what harm a fix would do, as a clause. Nothing for a harmless one. */
export type FixGuard = (fix: Edit[]) => string | undefined;

export interface Rule<MessageId extends string = string> {
  name: string;
  severity: Severity;
  /** Set on advice that only the preset `all` turns on. */
  isAdvice?: true;
  /** One sentence that says what the rule asks for. */
  summary: string;
  /** Why it matters, and what is repaired. Markdown paragraphs. */
  why: string;
  /** The section of the A2A v1.0 specification. */
  spec?: string;
  /** The strongest repair on offer. A rule that fixes also suggests, since a signed card's fixes become suggestions. */
  repair?: "fix" | "suggest";
  /** `{{name}}` stands for a value of `data`. One in double quotes is a value from the card, and is kept short. */
  messages: Record<MessageId, string>;
  examples: { bad: Example; good: Example; options?: Config; badFile?: CardOrigin; goodFile?: CardOrigin };
  /** What a problem rests on, besides the value that it marks. */
  assumes?: Assumptions<NoInfer<MessageId>>;
  /** What a fix rests on, besides that and the values that it edits. */
  fixAssumes?: Assumptions<NoInfer<MessageId>>;
  /** Set where a fix changes the card's layout. In code, which reads the card too, that takes a stated target. */
  isMigration?: true;
  /** Lets the rule hold back any rule's fix that would give it something to report. */
  guardFixes?(context: Pick<DocumentContext, "document" | "file" | "settings">): FixGuard;
  /** What is left to do once the fix of a message is applied, as a sentence. */
  afterFix?: Partial<Record<NoInfer<MessageId>, string>>;
  /** Runs on what a front end observed of a source file, and of each card in it. */
  checkCode?(context: CodeContext<MessageId>): void;
  /** Runs on every document, even one that is no card. */
  checkDocument?(context: DocumentContext<MessageId>): void;
  /** Runs on agent cards. */
  check?(context: CardContext<MessageId>): void;
}

/** Ties a rule's reports to its messages. */
export const defineRule = <MessageId extends string>(rule: Rule<MessageId>): Rule => rule;
