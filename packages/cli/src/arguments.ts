import { parseArgs, type ParseArgsConfig } from "node:util";
import { nearMiss, quotedList, UserError } from "@agent-card-lint/core";
import { withUrlScheme } from "./address.ts";

type Flags = NonNullable<ParseArgsConfig["options"]>;

export const HELP_FLAG = { help: { type: "boolean", short: "h" } } as const satisfies Flags;

/** A key that is pasted in place of a path would be quoted by any message about that argument. */
const KEY_TEXT = /PRIVATE KEY|"kty"/;

/** Parses a command's arguments, and refuses a mistake in one line. */
export function parseArguments<const F extends Flags>(args: string[], options: F) {
  if (args.some((argument) => KEY_TEXT.test(argument))) {
    throw new UserError("An argument holds a key's text. Give the path of a file, or /dev/stdin.");
  }
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option" || Object.hasOwn(options, token.name)) continue;
    const names = Object.keys(options);
    const meant = nearMiss(token.name, names) ?? names.find((name) => name.startsWith(token.name));
    throw new UserError(`Unknown option ${token.rawName}. ${meant ? `Did you mean --${meant}?` : "See --help."}`);
  }
  // A variable that is not set gives an empty argument, which as a path would be the working directory.
  const empty = tokens.find((token) => "value" in token && token.value === "");
  if (empty?.kind === "option") throw new UserError(`The command needs ${empty.rawName} to have a value. It is empty.`);
  if (empty) throw new UserError("An argument is empty.");
  try {
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    return { values, positionals: positionals.map(withUrlScheme) };
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    throw new UserError(`${error.message.split(/\.?\n/)[0] ?? ""}. See --help.`);
  }
}

/** The value of a flag that takes one of a few words. */
export function choice<const T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const chosen = choices.find((candidate) => candidate === value);
  if (chosen === undefined) throw new UserError(`--${flag} must be ${quotedList(choices, "or")}, not "${value}".`);
  return chosen;
}
