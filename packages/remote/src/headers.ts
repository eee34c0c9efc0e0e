import { UserError } from "@agent-card-lint/core";

export type Header = [name: string, value: string];

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const VALUE = /^[\t\x20-\x7E]+$/;
/** What the shell leaves of an unquoted `Authorization:Bearer TOKEN`. The token would be reported as a missing file. */
const BARE_SCHEME = /^(?:bearer|basic|token|apikey|dpop)$/i;

/** Reads headers from the option called `optionName`. A refusal quotes no part of one, since any part may be the secret. */
export function parseHeaders(texts: readonly string[], optionName: string): Header[] {
  return texts.map((text) => {
    const [name = "", ...rest] = text.split(":");
    const value = rest.join(":").trim();
    if (NAME.test(name) && VALUE.test(value) && !BARE_SCHEME.test(value)) return [name, value];
    throw new UserError(
      `Each header in ${optionName} must be 'NAME: VALUE' in ASCII. In a shell, make it one quoted argument.`,
    );
  });
}
