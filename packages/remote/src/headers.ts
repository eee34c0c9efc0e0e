import { UserError } from "@agent-card-lint/core";

export type Header = [name: string, value: string];

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const VALUE = /^[\t\x20-\x7E]+$/;
/** What the shell leaves of an unquoted `Authorization:Bearer TOKEN`. The token would be reported as a missing file. */
const BARE_SCHEME = /^(?:bearer|basic|token|apikey|dpop)$/i;

/** Reads the values of `--header`. A refusal quotes no part of one, since any part may be the secret. */
export function parseHeaders(flags: readonly string[] = []): Header[] {
  return flags.map((flag) => {
    const [name = "", ...rest] = flag.split(":");
    const value = rest.join(":").trim();
    if (NAME.test(name) && VALUE.test(value) && !BARE_SCHEME.test(value)) return [name, value];
    throw new UserError("--header takes 'NAME: VALUE' as one quoted argument of ASCII text, with a value.");
  });
}
