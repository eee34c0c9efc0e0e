import { printable } from "@agent-card-lint/core";
import picocolors from "picocolors";

export type Colours = ReturnType<typeof picocolors.createColors>;

const COLOURED = picocolors.createColors(true);
const PLAIN = picocolors.createColors(false);

/** Colours for a terminal, and none for a file or a pipe. */
export function coloursFor(stream: NodeJS.WriteStream | undefined): Colours {
  return stream?.isTTY === true && stream.hasColors() ? COLOURED : PLAIN;
}

/** CJK characters and emoji fill two cells of a terminal, and combining marks none. */
export function widthOf(text: string): number {
  const narrowed = text.replace(/\p{M}/gu, "");
  return narrowed.replace(/[\p{Emoji_Presentation}\p{sc=Han}\u3000-\u30FF\uAC00-\uD7A3\uFF01-\uFF60]/gu, "..").length;
}

/** One line on standard error. It may quote a path or a card, so it is escaped. */
export function printProblem(message: string): void {
  process.stderr.write(`agent-card-lint: ${printable(message)}\n`);
}
