import { getInput, getMultilineInput } from "@actions/core";
import { quotedList, UserError } from "@agent-card-lint/core";
import { Remote } from "@agent-card-lint/remote";

/** The first choice is the default. */
function choice<const T extends string>(name: string, choices: readonly [T, ...T[]]): T {
  const given = getInput(name) || choices[0];
  const chosen = choices.find((candidate) => candidate === given.toLowerCase());
  if (chosen !== undefined) return chosen;
  throw new UserError(`The input "${name}" must be ${quotedList(choices, "or")}, not "${given}".`);
}

const flag = (name: string): boolean => choice(name, ["false", "true"]) === "true";
const optional = (name: string): string | undefined => getInput(name) || undefined;

const lines = (name: string): string[] => getMultilineInput(name).filter(Boolean);

/** A choice with no default. */
const optionalChoice = <const T extends string>(name: string, choices: readonly [T, ...T[]]): T | undefined =>
  optional(name) === undefined ? undefined : choice(name, choices);

/** Other actions take `!` to exclude. As a glob of its own, it would make a card of every other file. */
function patterns(name: string): string[] {
  const given = lines(name);
  const negated = given.find((pattern) => /^!(?!\()/.test(pattern));
  if (negated === undefined) return given;
  throw new UserError(`The input "${name}" cannot exclude "${negated}". Use "exclude" in the config.`);
}

export function readInputs() {
  return {
    token: optional("token"),
    files: patterns("files"),
    search: optionalChoice("search", ["names", "content"]),
    workingDirectory: optional("working-directory") ?? ".",
    config: optional("config"),
    scope: choice("scope", ["changed", "all"]),
    failOn: choice("fail-on", ["error", "warning", "never"]),
    onlyNew: flag("only-new"),
    breaking: choice("breaking", ["warn", "fail", "off"]),
    breakingLabel: optional("breaking-label"),
    suggest: flag("suggest"),
    comment: flag("comment"),
    checkRun: flag("check-run"),
    sarifFile: optional("sarif-file"),
    urls: lines("urls"),
    probe: flag("probe"),
    allowOrigins: lines("allow-origins"),
    headers: lines("headers"),
  };
}

export type Inputs = ReturnType<typeof readInputs>;

export function remoteFor({ urls, headers, probe, allowOrigins: origins }: Inputs): Remote {
  if (headers.length > 0 && urls.length === 0 && !probe) {
    throw new UserError('The input "headers" is for "urls" and "probe".');
  }
  const names = { headers: 'the input "headers"', probe: '"probe: true"', origins: 'the input "allow-origins"' };
  return new Remote({ headers, probe, origins }, names);
}
