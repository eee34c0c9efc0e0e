import { printable } from "@agent-card-lint/core";
import picocolors from "picocolors";

export type Colours = ReturnType<typeof picocolors.createColors>;

const COLOURED = picocolors.createColors(true);
const PLAIN = picocolors.createColors(false);

/** Colours for a terminal, and none for a file or a pipe. */
export function coloursFor(stream: NodeJS.WriteStream | undefined): Colours {
  return stream?.isTTY === true && stream.hasColors() ? COLOURED : PLAIN;
}

/** One line on standard error. It may quote a path or a card, so it is escaped. */
export function printProblem(message: string): void {
  process.stderr.write(`agent-card-lint: ${printable(message)}\n`);
}
