import { existsSync } from "node:fs";
import { UserError } from "@agent-card-lint/core";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { lintCommand } from "./lint.ts";

/** Some editors add their process id, so that the server can end with them. */
const FLAGS = { ...HELP_FLAG, stdio: { type: "boolean" }, clientProcessId: { type: "string" } } as const;

export async function serverCommand(args: string[]): Promise<ExitCode> {
  // Many projects keep their agent in a folder of this name.
  if (!args.includes("--stdio") && existsSync("server")) return lintCommand(["server", ...args]);
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("server");
  if (!values.stdio || positionals.length > 0) {
    throw new UserError('The language server is for an editor to start, as "agent-card-lint server --stdio".');
  }
  (await import("@agent-card-lint/language-server")).serve();
  return EXIT.clean;
}
