import { createConnection } from "vscode-languageserver/node";
import { listen } from "./server.ts";

/** Serves an editor over standard input and output. The process ends when the editor says so, or goes away. */
export function serve(): void {
  listen(createConnection(process.stdin, process.stdout));
}
