import { supplyWasm } from "@agent-card-lint/core";
import { describeSystemError, shippedWasmUnoptimised } from "@agent-card-lint/core/node";
import { EXIT } from "./exit-codes.ts";
import { main } from "./main.ts";
import { printProblem } from "./terminal.ts";

// Left unhandled, a failed write would exit with 1, which scripts take for findings.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may close the pipe early. The exit code still stands.
    if (error.code === "EPIPE") return;
    process.exitCode = EXIT.failure;
    if (stream === process.stdout) printProblem(`Cannot write to standard output: ${describeSystemError(error)}.`);
  });
}

supplyWasm(shippedWasmUnoptimised);
void main(process.argv.slice(2)).then((code) => (process.exitCode ??= code));
