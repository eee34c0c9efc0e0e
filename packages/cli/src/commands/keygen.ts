import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { printableLine, UserError } from "@agent-card-lint/core";
import { loadProject, pathFrom, readRequired } from "@agent-card-lint/core/node";
import { generateSigningKey, withPublicKey } from "@agent-card-lint/core/signing";
import { HELP_FLAG, parseArguments } from "../arguments.ts";
import { createFile } from "../create-file.ts";
import { EXIT, type ExitCode } from "../exit-codes.ts";
import { printHelp } from "../help.ts";
import { writeCard } from "../write-card.ts";

const FLAGS = {
  ...HELP_FLAG,
  kid: { type: "string" },
  key: { type: "string" },
  jwks: { type: "string" },
  config: { type: "string" },
} as const;

const OWNER_ONLY = 0o600;

/** An id may be a URL, so only its plain characters go into the file's name. */
const defaultKeyName = (kid: string): string => `signing-key-${kid.replace(/[^\w.-]+/g, "-")}.pem`;

/** The set that the config verifies with, so that the new key is trusted at once. */
function defaultKeySetName(configPath: string | undefined): string {
  const { folder, config } = loadProject(process.cwd(), configPath);
  if (typeof config.jwks === "object") {
    throw new UserError(`The config holds its key set inline. Move the set to a file, or name another with --jwks.`);
  }
  return config.jwks === undefined ? "jwks.json" : pathFrom(process.cwd(), resolve(folder, config.jwks));
}

export function keygenCommand(args: string[]): ExitCode {
  const { values, positionals } = parseArguments(args, FLAGS);
  if (values.help) return printHelp("keygen");
  const { kid } = values;
  if (!kid) throw new UserError("keygen needs --kid, the id under which verifiers find the public key.");
  if (positionals.length > 0) throw new UserError("keygen takes no path. Name its files with --key and --jwks.");
  const keyName = values.key ?? defaultKeyName(kid);
  const setName = values.jwks ?? defaultKeySetName(values.config);
  if (resolve(keyName) === resolve(setName)) throw new UserError("--key and --jwks must name different files.");

  const { privatePem, publicJwk } = generateSigningKey(kid);
  const oldSet = existsSync(setName) ? readRequired(setName) : undefined;
  const newSet = withPublicKey(oldSet, publicJwk, setName);
  createFile(keyName, privatePem, OWNER_ONLY);
  try {
    if (oldSet) writeCard(resolve(setName), setName, newSet);
    else createFile(setName, newSet);
  } catch (error) {
    // Nobody knows this key yet, and it would block a second try.
    rmSync(keyName);
    throw error;
  }

  const lines = [
    `Wrote the private key to ${keyName}. Keep it secret, and out of the repository.`,
    `Added the public key "${kid}" to ${setName}. Publish that file.`,
    `Sign with: agent-card-lint sign FILE --key ${keyName} --kid ${kid}`,
  ];
  process.stdout.write(lines.map((line) => `${printableLine(line)}\n`).join(""));
  return EXIT.clean;
}
