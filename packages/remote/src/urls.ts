import { maskSecrets, UserError } from "@agent-card-lint/core";

export const isUrl = (name: string): boolean => /^[a-z][a-z0-9+.-]+:\/\//i.test(name);

/** A URL as messages and reports give it. A query often holds a token, so it is left out. */
export function showUrl({ protocol, host, pathname, search }: URL): string {
  return maskSecrets(`${protocol}//${host}${pathname}${search === "" ? "" : "?…"}`);
}

/** Why a URL may not be requested, if it may not. */
export function objectionTo({ protocol, username, password }: URL): string | undefined {
  if (protocol !== "http:" && protocol !== "https:") return "only http and https URLs are fetched";
  return username || password ? "the URL holds credentials, which belong in a header" : undefined;
}

export function parseUrl(text: string): URL {
  const url = URL.parse(text);
  if (!url) throw new UserError("One of the URLs is not valid. Check its host and port.");
  const objection = objectionTo(url);
  if (objection) throw new UserError(`Cannot fetch ${showUrl(url)}: ${objection}.`);
  return url;
}
