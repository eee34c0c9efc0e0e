import { printableLine, unifiedDiff } from "@agent-card-lint/core";
import type { Colours } from "../terminal.ts";

/** A tab, or a joiner as emoji and Persian words have them. */
const ORDINARY = /(\t|(?<=[\p{L}\p{M}\p{Extended_Pictographic}\p{Emoji_Modifier}])\p{Join_Control})/u;

/** CRLF, a byte order mark and ordinary characters stay, so that the diff applies. */
function escapeLine(line: string): string {
  return line.replace(/(?<=^.\uFEFF?)(?!\uFEFF)[^]*?(?=\r?$)/, (text) =>
    text
      .split(ORDINARY)
      .map((part, index) => (index % 2 === 0 ? printableLine(part) : part))
      .join(""),
  );
}

export interface Preview {
  name: string;
  before: string;
  after: string;
  /** The secrets that only the card's reader can tell. */
  secrets: string[];
}

/** The unified diffs of `--fix --dry-run`. */
export function formatPreviews(previews: Preview[], colours: Colours): string {
  const paints: Record<string, ((text: string) => string) | undefined> = {
    "+": colours.green,
    "-": colours.red,
    "@": colours.cyan,
  };
  const paint = (line: string) => paints[line.charAt(0)]?.(line) ?? line;
  return previews
    .map(({ name, before, after, secrets }) =>
      unifiedDiff(name, before, after, secrets).split("\n").map(escapeLine).map(paint).join("\n"),
    )
    .join("");
}
