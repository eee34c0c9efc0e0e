import { printParseErrorCode, visit } from "jsonc-parser";
import { MAX_DEPTH } from "./limits.ts";
import { recogniseOtherText } from "./other-text.ts";
import type { Range } from "./range.ts";

export const TEXT_FAULTS = {
  tooLarge: "The file is larger than 1 MiB, so it was not checked. Move bulk content out of it and link to that.",
  encoding: "The file is not UTF-8, which JSON must be; it may be UTF-16 or Latin-1. Save it as UTF-8.",
  empty: "The file is empty. It must hold one JSON object.",
  tooDeep: `Values are nested more than ${MAX_DEPTH} levels deep, so the file was not checked. Flatten this value.`,
  comment: "JSON has no comments, and parsers refuse a file with one. Remove the comment.",
  trailingComma: "JSON allows no trailing comma, and parsers refuse a file with one. Remove the comma.",
  syntax: "The file is not valid JSON: {{cause}}.",
};

/** Why a text cannot be read as JSON. */
export interface TextFault {
  kind: keyof typeof TEXT_FAULTS;
  range: Range;
  cause?: string;
}

export const describeTextFault = ({ kind, cause = "" }: TextFault): string =>
  TEXT_FAULTS[kind].replace("{{cause}}", cause);

const EXPECTATIONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidNumberFormat: "this number is malformed",
  UnexpectedEndOfNumber: "this number is malformed",
  PropertyNameExpected: "a key in double quotes must come here",
  ValueExpected: "a value must come here",
  ColonExpected: "a colon must come before this",
  CommaExpected: "a comma must come before this",
  CloseBraceExpected: "a closing brace must come here",
  CloseBracketExpected: "a closing bracket must come here",
  EndOfFileExpected: "more text follows the end of the top-level value",
  UnexpectedEndOfString: "this string has no closing quote on its line",
  InvalidUnicode: "this string has a malformed \\u escape",
  InvalidEscapeCharacter: "this string has a backslash that starts no escape; write \\\\ for a backslash",
  InvalidCharacter: "this string holds a raw tab or control character, which must be escaped",
};

const STRAY_TEXT: [RegExp, string][] = [
  [/^(<{7}|={7}|>{7})/, "a merge conflict marker is left in it"],
  [/^</, "this is HTML or XML"],
  [/^'/, "strings take double quotes, not single ones"],
  [/^[‘’“”„]/, "strings take straight double quotes, not typographic ones"],
  [/^(True|False|None)\b/, "this is a Python literal; write true, false or null"],
  [/^[\s\p{C}]/u, "an invisible character, such as a no-break space, stands outside a string"],
];

function explain(code: ReturnType<typeof printParseErrorCode>, rest: string): string {
  if (rest === "") return "the text ends before the value does, as if it was cut short";
  const stray = STRAY_TEXT.find(([pattern]) => pattern.test(rest));
  return stray?.[1] ?? EXPECTATIONS[code] ?? "this is no JSON value; keys and text take double quotes";
}

class Stop extends Error {
  constructor(readonly fault: TextFault) {
    super(fault.kind);
  }
}

/** Gives the first fault of a text, or all of its trailing commas when nothing else is wrong. */
export function findTextFaults(text: string): TextFault[] {
  if (text.trim() === "") return [{ kind: "empty", range: [0, 0] }];
  // UTF-16 without a byte order mark decodes as UTF-8, with a NUL beside each ASCII character.
  if (text.slice(0, 2).includes("\0")) return [{ kind: "encoding", range: [0, 0] }];

  const trailingCommas: TextFault[] = [];
  let depth = 0;
  let lastComma: number | undefined;
  const onValue = () => {
    lastComma = undefined;
  };
  // Stopping at the first fault keeps the parser's recursion within the depth limit.
  const onOpen = (offset: number) => {
    onValue();
    if (++depth > MAX_DEPTH) throw new Stop({ kind: "tooDeep", range: [offset, offset + 1] });
  };
  const onClose = () => {
    depth--;
    if (lastComma !== undefined) trailingCommas.push({ kind: "trailingComma", range: [lastComma, lastComma + 1] });
    onValue();
  };

  try {
    visit(
      text,
      {
        onObjectBegin: onOpen,
        onArrayBegin: onOpen,
        onObjectEnd: onClose,
        onArrayEnd: onClose,
        onLiteralValue: onValue,
        onSeparator(character, offset) {
          if (character === ",") lastComma = offset;
        },
        onComment(offset, length) {
          throw new Stop({ kind: "comment", range: [offset, Math.min(offset + length, text.length)] });
        },
        onError(code, offset, length) {
          const cause = explain(printParseErrorCode(code), text.slice(offset, offset + 16));
          throw new Stop({ kind: "syntax", range: [offset, Math.min(offset + length, text.length)], cause });
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    const cause = error.fault.kind === "tooDeep" ? undefined : recogniseOtherText(text, error.fault.range[0]);
    return [cause === undefined ? error.fault : { ...error.fault, kind: "syntax", cause }];
  }
  return trailingCommas;
}
