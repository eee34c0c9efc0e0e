import { UserError } from "@agent-card-lint/core";

export type Header = [name: string, value: string];

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const VALUE = /^[\t\x20-\x7E]+$/;
/** What the shell leaves of an unquoted `Authorization:Bearer TOKEN`. The token would be reported as a missing file. */
const BARE_SCHEME = /^(?:bearer|basic|token|apikey|dpop)$/i;
/** `fetch` sets these itself, and drops or rejects a value that it is given. */
const RESERVED_NAME =
  /^(?:host|connection|keep-alive|content-length|transfer-encoding|upgrade|expect|sec-fetch-mode)$/i;

function refuseReserved(name: string, optionName: string): never {
  const remedy = /^host$/i.test(name)
    ? "Put the name in the URL instead; to reach it at another address, add it to your hosts file"
    : "Remove it";
  throw new UserError(`${optionName} cannot set ${name}, which the HTTP client sets itself. ${remedy}.`);
}

/** Reads headers from the option called `optionName`. A malformed one is not quoted, since any part may be the secret. */
export function parseHeaders(texts: readonly string[], optionName: string): Header[] {
  return texts.map((text) => {
    const [name = "", ...rest] = text.split(":");
    const value = rest.join(":").trim();
    if (RESERVED_NAME.test(name)) refuseReserved(name, optionName);
    if (NAME.test(name) && VALUE.test(value) && !BARE_SCHEME.test(value)) return [name, value];
    throw new UserError(
      `Each header in ${optionName} must be 'NAME: VALUE' in ASCII. In a shell, make it one quoted argument.`,
    );
  });
}
