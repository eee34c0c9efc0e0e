import { UserError } from "@agent-card-lint/core";
import { lintCommand } from "./commands/lint.ts";
import { EXIT, type ExitCode } from "./exit-codes.ts";
import { printProblem } from "./terminal.ts";

type Command = (args: string[]) => ExitCode | Promise<ExitCode>;

/** Each is loaded only when it is called, so that linting starts fast. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["init", async () => (await import("./commands/init.ts")).initCommand],
  ["diff", async () => (await import("./commands/diff.ts")).diffCommand],
  ["inspect", async () => (await import("./commands/inspect.ts")).inspectCommand],
  ["sign", async () => (await import("./commands/sign.ts")).signCommand],
  ["keygen", async () => (await import("./commands/keygen.ts")).keygenCommand],
  ["explain", async () => (await import("./commands/explain.ts")).explainCommand],
  ["server", async () => (await import("./commands/server.ts")).serverCommand],
]);

export async function main(args: string[]): Promise<ExitCode> {
  try {
    const load = COMMANDS.get(args[0] ?? "");
    return await (load ? (await load())(args.slice(1)) : lintCommand(args));
  } catch (error) {
    // Node would exit with 1, which scripts take for findings.
    if (error instanceof UserError) printProblem(error.message);
    else console.error("agent-card-lint failed on a bug of its own:", error);
    return EXIT.failure;
  }
}
