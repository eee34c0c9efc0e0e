/** What the name of a key, header or parameter says about its value. A bare `token` or `key` is `vague`. */
export type NameMeaning = "password" | "credential" | "vague";

const PASSWORD = /(?:pass(?:word|wd|phrase)|clientsecret)s?$/;
// The words before `key` and `token` are listed, because most others name something public: `signingKey`, `pageToken`.
const KEY = /(?:account|app|subscription|functions|master|hmac|servicerole|(?:secret|private)signing)keys?$/;
const TOKEN = /(?:bearer|refresh|session|security|bot|sas|^id)tokens?$/;
const KEY_OR_TOKEN = /(?:api|access|auth|secret|private|admin)(?:key|token)s?$/;
const OF_A_SERVICE = /(?:github|gitlab|slack|discord|telegram|openai|anthropic|gemini|stripe)(?:key|token)$/;
const OTHER = /secrets?$|^(?:credentials?|auth|authorization|bearer|pwd|(?:db)?pass)$/;
const CREDENTIALS = [KEY, TOKEN, KEY_OR_TOKEN, OF_A_SERVICE, OTHER];
const NOT_SECRET = /public|publishable|example|sample|hashed/;

/** How every name with a meaning ends, as a pattern. */
export const NAME_ENDING = "(?:key|token|secret|pass(?:word|wd|phrase)?|pwd|credential|auth(?:orization)?|bearer)s?";

/** The word that may stand before the credential in an Authorization header, as a pattern. */
export const AUTH_SCHEME = "(?:(?:Bearer|Token|ApiKey|Bot) )?";

const LONG_VALUE = String.raw`\s*(?:\[\s*)?["']?${AUTH_SCHEME}[^\s"]{8}`;
// It starts at the colon and looks back, because colons are quick to find.
const NAMED_VALUE = new RegExp(`:(?<=(?:${NAME_ENDING}|value|default)["']?\\s*:)${LONG_VALUE}`, "i");

/** Whether any key or label in a text could mark its value as a secret. In most cards none does. */
export const hasNamedValue = (text: string): boolean => NAMED_VALUE.test(text) || text.includes("kty");

export const normalName = (name: string): string => name.replace(/[-_. ]/g, "").toLowerCase();

export function meaningOf(written: string): NameMeaning | undefined {
  const name = normalName(written);
  if (NOT_SECRET.test(name)) return undefined;
  if (PASSWORD.test(name)) return "password";
  if (CREDENTIALS.some((ending) => ending.test(name))) return "credential";
  return /^x?(?:token|key)$/.test(name) ? "vague" : undefined;
}
