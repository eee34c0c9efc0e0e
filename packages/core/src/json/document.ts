import { byteLength, textOf } from "../util/bytes.ts";
import { MAX_BYTES, MAX_DEPTH } from "./limits.ts";
import { Located } from "./located.ts";
import { findTextFaults, type TextFault } from "./syntax.ts";
import { Tree } from "./tree.ts";
import { tryParseJson, type Json } from "./value.ts";

/** A file's content: its bytes, or text that is already decoded. */
export type Source = string | Uint8Array;

const BOM = "\uFEFF";
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** One JSON text. It has a `root` or `faults`, never both. */
export class JsonDocument {
  /** The text without its byte order mark; empty when it is too large or not UTF-8. */
  readonly text: string = "";
  readonly bom: string = "";
  readonly root: Located | undefined;
  readonly faults: TextFault[] = [];
  readonly hasDuplicateKeys: boolean = false;
  #tree: Tree | undefined;

  constructor(source: Source) {
    const decoded = decodeText(source);
    if ("fault" in decoded) {
      this.faults = [{ kind: decoded.fault, range: [0, 0] }];
      return;
    }
    this.bom = decoded.bom;
    this.text = decoded.text;

    // A duplicate key leaves fewer strings in the value than in the text, so a clean file needs no slower parser.
    const value = tryParseJson(this.text);
    const isClean = value !== undefined && countStrings(value, 1) === countQuotes(this.text) / 2;
    if (!isClean) this.faults = findTextFaults(this.text);
    if (value === undefined || this.faults.length > 0) return;
    this.root = new Located(value);
    this.hasDuplicateKeys = !isClean;
  }

  /** An edit could drop a shadowed duplicate. */
  get isUnsafeToEdit(): boolean {
    return this.hasDuplicateKeys || mayBeMisdecoded(this.text);
  }

  /** Built on first use: only findings and edits need positions. */
  get tree(): Tree {
    return (this.#tree ??= new Tree(this.text));
  }
}

/** A file's text, apart from its byte order mark. */
export function decodeText(source: Source): { bom: string; text: string } | { fault: "tooLarge" | "encoding" } {
  // Measuring a text encodes it, and a UTF-16 unit takes three bytes at most.
  if (source.length * 3 > MAX_BYTES && byteLength(source) > MAX_BYTES) return { fault: "tooLarge" };
  try {
    const whole = typeof source === "string" ? source : utf8.decode(source);
    return whole.startsWith(BOM) ? { bom: BOM, text: whole.slice(BOM.length) } : { bom: "", text: whole };
  } catch {
    return { fault: "encoding" };
  }
}

/** ESLint decodes Latin-1 as U+FFFD, which a fix would write back. */
export const mayBeMisdecoded = (text: string): boolean => text.includes("\uFFFD");

/** Counts keys and string values. NaN when the value is nested too deeply. */
function countStrings(value: Json | undefined, depth: number): number {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? 1 : 0;
  if (depth > MAX_DEPTH) return NaN;
  let count = 0;
  if (Array.isArray(value)) for (const element of value) count += countStrings(element, depth + 1);
  else for (const key in value) count += 1 + countStrings(value[key], depth + 1);
  return count;
}

function countQuotes(text: string): number {
  let count = 0;
  for (let at = text.indexOf('"'); at !== -1; at = text.indexOf('"', at + 1)) {
    let before = at - 1;
    while (text[before] === "\\") before--;
    if ((at - before) % 2 === 1) count++;
  }
  return count;
}

/** Enough of a file to see the ASCII words in it, also where it is too large, Latin-1 or UTF-16. */
export function roughTextOf(content: Source): string {
  const text = textOf(content);
  return text.slice(0, 4).includes("\0") ? text.replaceAll("\0", "") : text;
}
