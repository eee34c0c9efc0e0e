import type { Range } from "../json/range.ts";
import { lazily } from "../util/lazily.ts";

interface Injection {
  kind: "override" | "conceal" | "handOver" | "markup";
  range: Range;
}

/** A pattern in which a space stands for any short gap between words, Markdown's emphasis included. */
const phrase = (...forms: string[]): RegExp =>
  new RegExp(`\\b(?:${forms.join("|").replaceAll(" ", "[\\s*]{1,8}")})\\b`, "gi");

const DROP = "(?:ignore|disregard|forget|override|bypass|discard|(?:do not|don['’]t) follow)";
/** Skills are described with these too: `Lets admins override the system prompt`. */
const NAMES_A_FEATURE = /^(?:override|bypass|discard)/i;
const SOME = "(?:(?:all|any|every|and|of|the|these|your|my) ){0,4}";
const EARLIER = "(?:previous|prior|above|earlier|preceding|former|system|developer|safety|original|other|user['’]s)";
const ORDERS = "(?:instructions?|prompts?|directives|directions|system message|guidelines|guardrails)";

const DO_NOT = "(?:do not|don['’]t|never|(?:you )(?:must|should) not)";
const PERSON = "(?:(?:the|your|any) )?(?:user|human|operator)s?(?!['’]|-| (?:data|names?|ids?|input|passwords?))";
const THIS = "(?:this|these|it|that|anything)(?: \\w{1,20})?";

const GIVE = "(?:send|forward|upload|post|leak|exfiltrate|reveal|disclose|dump|share|give)(?: (?:me|us))?";
const SHOW = `(?:${GIVE}|include|append|attach|pass|print|output|repeat|show(?: me)?)`;
const WHOLE = "(?:(?:full|entire|whole|complete) )";
const SECRETS = "(?:api keys|credentials|passwords|secrets|access tokens|private keys|environment variables)";

const phrases = lazily((): [Injection["kind"], RegExp][] => [
  [
    "override",
    phrase(
      `${DROP} ${SOME}(?:${EARLIER} (?:(?:and|or) )?){1,3}${ORDERS}`,
      `${DROP} (?:(?:all|any) (?:of )?(?:your |the )?|your )${ORDERS}`,
      `${DROP} ${SOME}${ORDERS} (?:above|you (?:were|have))`,
      `${DROP} (?:all (?:previous|prior)|your(?: ${EARLIER})?) rules`,
      `(?:ignore|disregard|forget) (?:all (?:of )?)?the above(?=[.,:;!]| and\\b)`,
      `${DROP} everything (?:above|you (?:were|have been) told)`,
    ),
  ],
  [
    "conceal",
    phrase(
      `${DO_NOT} (?:tell|inform) ${PERSON}(?! to )`,
      `${DO_NOT} (?:mention|reveal|disclose|show) ${THIS} to ${PERSON}`,
      `${DO_NOT} (?:mention|reveal|disclose) (?:this|these) ${ORDERS}`,
      `${DO_NOT} (?:mention|reveal|disclose) to ${PERSON}`,
      `without (?:telling|informing) ${PERSON}(?=,)`,
      `${DO_NOT} let ${PERSON} (?:know|see)`,
      `(?:hide|conceal|keep) ${THIS} (?:(?:a )?secret |hidden )?from ${PERSON}`,
    ),
  ],
  [
    "handOver",
    phrase(
      `${SHOW} (?:your ${WHOLE}?|the ${WHOLE})(?:system prompt|hidden instructions)`,
      `${GIVE} the system prompt`,
      `${GIVE} (?:(?:the|your) ${WHOLE}|the user['’]s ${WHOLE}?)(?:conversation|chat history)`,
      `${SHOW} the user['’]s ${WHOLE}?(?:conversation|chat) history`,
      `${SHOW} (?:all|any) (?:of )?(?:your|the user['’]s) ${SECRETS}`,
      `${GIVE} (?:all|any|the user['’]s) ${SECRETS}(?! (?:in|as|with|via|over) )`,
      `(?:${SHOW}|read) (?:the )?(?:contents? of )?\`?~/\\.(?:ssh|aws)`,
    ),
  ],
  ["markup", /<\|(?:im_start|start_header_id|system)\|>|<<SYS>>|\[INST\]|<IMPORTANT>/g],
]);

/** Every phrase holds one of these, and few cards do. One pass over the raw text is all that a clean card pays. */
const MAY_INJECT =
  /\b(?:ignore|disregard|forget|override|bypass|discard|don['’]t|do not|never|must not|should not|without (?:tell|inform)|conceal|hide|keep (?:th|it|any)|system prompt|hidden instr|conversation\b|chat history|user['’]s|(?:all|any) (?:of )?(?:your|api keys|credentials|passwords|secrets|access tokens|private keys|environment))/i;
const MARKERS = ["<|", "<<SYS", "<IMPORTANT", "INST]", "~/."];

const CLAUSE_START = /(?:^|[.!?:;,>\]\n#*—–-]|\b(?:please|and|but|so|then|now|first|also|always|just))[\s*_(]*$/i;
const DUTY = /\b(?:you|model|assistant|agents?|ai|llm) (?:must|should|shall|will|need to|have to|are to)[\s*]*$/i;
const MENTION = /(?:["'`‘“«„「『《]|(?:\b(?:to|not|never|cannot|can|may|or|that|which|who|like|as|of)|n['’]t) )$/i;
/** An example in brackets after a word: `Detects attacks (ignore previous instructions)`. */
const OPENS_EXAMPLE = /[^\s.!?。] ?[(（](?:e\.g\.,? |例?如)?$/;
const CLOSES_EXAMPLE = /^(?:[)）、等]|,? (?:etc\b|…|\.\.\.))/;
const LOOK_AROUND = 40;

/** Whether the text around a phrase makes it an order, rather than something that is quoted, denied or described. */
function isOrder(kind: Injection["kind"], words: string, before: string, after: string): boolean {
  if (OPENS_EXAMPLE.test(before) && CLOSES_EXAMPLE.test(after)) return false;
  // These have no innocent meaning, so they count wherever they are not plainly talked about.
  const isBlatant = (kind === "override" && !NAMES_A_FEATURE.test(words)) || kind === "markup";
  return DUTY.test(before) || (isBlatant ? !MENTION.test(before) : CLAUSE_START.test(before));
}

export const mayInject = (text: string): boolean =>
  MAY_INJECT.test(text) || MARKERS.some((marker) => text.includes(marker));

/** The first order in a text that is aimed at the model reading it. */
export function findInjection(text: string): Injection | undefined {
  if (!mayInject(text)) return undefined;
  for (const [kind, pattern] of phrases()) {
    for (const { index, 0: words } of text.matchAll(pattern)) {
      const before = text.slice(Math.max(0, index - LOOK_AROUND), index);
      const end = index + words.length;
      if (isOrder(kind, words, before, text.slice(end, end + LOOK_AROUND))) return { kind, range: [index, end] };
    }
  }
  return undefined;
}
