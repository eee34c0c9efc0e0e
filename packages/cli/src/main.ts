import { existsSync } from "node:fs";
import { nearMiss, PACKAGE_NAME, UserError } from "@agent-card-lint/core";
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

/** Commands of other tools, with what does their job here. */
const EQUIVALENTS = new Map([
  ["help", `${PACKAGE_NAME} --help`],
  ["version", `${PACKAGE_NAME} --version`],
  ["fix", `${PACKAGE_NAME} --fix`],
  ["lint", `${PACKAGE_NAME} [PATH]`],
  ["check", `${PACKAGE_NAME} [PATH]`],
  ["validate", `${PACKAGE_NAME} [PATH]`],
  ["verify", `${PACKAGE_NAME} --jwks FILE`],
  ["probe", `${PACKAGE_NAME} URL --probe`],
]);

/** A first argument that is no command is a path, so a mistyped command would be reported as a missing file. */
function refuseMistakenCommand(word: string): void {
  if (!/^[a-z]+$/.test(word) || existsSync(word)) return;
  const command = nearMiss(word, [...COMMANDS.keys()]);
  const meant = EQUIVALENTS.get(word) ?? (command && `${PACKAGE_NAME} ${command}`);
  if (meant) throw new UserError(`"${word}" is no command, file or folder. Did you mean "${meant}"?`);
}

export async function main(args: string[]): Promise<ExitCode> {
  try {
    const [first = "", ...rest] = args;
    const load = COMMANDS.get(first);
    if (load) return await (await load())(rest);
    refuseMistakenCommand(first);
    return await lintCommand(args);
  } catch (error) {
    // Node would exit with 1, which scripts take for findings.
    if (error instanceof UserError) printProblem(error.message);
    else console.error("agent-card-lint failed on a bug of its own:", error);
    return EXIT.failure;
  }
}
