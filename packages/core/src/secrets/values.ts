import { placeholderInUrl } from "../text/placeholder.ts";

// Each word is matched in its three usual cases only, so that a random token hardly ever holds one.
const DUMMY_WORD =
  /[Ee]xample|EXAMPLE|[Ss]ample|SAMPLE|[Dd]ummy|DUMMY|[Pp]laceholder|PLACEHOLDER|[Rr]edacted|REDACTED|[Yy]our|YOUR|[Ff]ake|FAKE/;
const FILLER = /xxxxx|\*\*\*|\.\.\.|…|•|^abc123|^demo[-_\d]|(?:change|replace)[-_]?me|(.)\1{7}/i;
/** How the UUIDs and keys that manuals print start. */
const SAMPLE = /123e4567-e89b|550e8400-e29b|a1b2c3d4/;
const COUNTING = /0?12345678\d*(?:abcdef[g-z]*)?|abcdefg[h-z]*/gi;
const NAME_OF_A_SECRET =
  /^(?:(?:my|the|test|api|access|auth|app|client|db|user)[-_]?){0,2}(?:pass(?:word|wd)?|pwd?|secret|token|key|x+|foo|bar)$/i;
const VARIABLE = /^(?:\$[A-Z_][A-Z\d_]*|%\w+%|\[[\w -]+\]|[A-Z]+\d?(?:_[A-Z]+\d?)+(?:_\d)?)$/;
/** A URL, a path, or an entry in a secret store. */
const REFERENCE = /^(?:[a-z][a-z\d+.-]*:\/\/|(?:env|file|vault|secretRef|arn|urn|did|sha\d+):|[.~#]?\/[a-z.]+[/-]|\^)/;

const PIECE = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const WORD = /^(?=.{3}).*[aeiouy]/i;
const HEX_OR_UUID = /[\da-f]{16}|[\da-f]{4}-[\da-f]{4}-[\da-f]{12}/i;
const FEWEST_RANDOM_PIECES = 5;

/** A placeholder for a secret, such as `$API_KEY`, which is not worth masking. */
export const isTemplate = (value: string): boolean => VARIABLE.test(value) || placeholderInUrl(value) !== undefined;

export const isReference = (value: string): boolean => REFERENCE.test(value);

export function isDummy(value: string): boolean {
  if ([DUMMY_WORD, FILLER, SAMPLE, NAME_OF_A_SECRET].some((sign) => sign.test(value))) return true;
  // A token whose account number was overwritten may still have its secret part.
  const rest = value.replace(COUNTING, "");
  return rest !== value && !looksRandom(rest);
}

/** Generated rather than written. Entropy cannot tell at these lengths: `Ed25519Signature2020` has as much as a key. */
export function looksRandom(value: string): boolean {
  if (value.length < 12 || /[^\w+/=.~%!#$&*^-]/.test(value)) return false;
  // Dates, versions and lists such as `RS256/ES256` have many pieces too, but few between two separators.
  const parts = value.split(/[-_/.+]/).map((part) => part.match(PIECE) ?? []);
  const pieces = parts.filter(({ length }) => length > 2).flat();
  return HEX_OR_UUID.test(value) || pieces.filter((piece) => !WORD.test(piece)).length >= FEWEST_RANDOM_PIECES;
}

/** Random, or at least 8 characters with a digit: `hunter2024`, but not `required`. Too weak a test without a key's name. */
export function looksLikePassword(value: string): boolean {
  return looksRandom(value) || (/^[!-{}~]{8,}$/.test(value) && /\d/.test(value));
}

/** Says how a password is checked or stored, or is its hash: `min-8-chars`, `argon2id`, `$2b$…`. */
export function looksLikeSetting(value: string): boolean {
  if (/^(?:\$?(?:argon2|pbkdf2|[bs]crypt)|\$2[aby]\$|[Bb]ase64|string\b)/.test(value)) return true;
  return /^[a-z\d]+[-_:.][a-z\d_:.-]+$/.test(value) && !looksRandom(value);
}

/** Has the shape of a wallet or a contract, as a secret also can. Payment extensions call these `token` and `key`. */
export function mayBeAddress(value: string): boolean {
  return /^(?:0x[\da-fA-F]+$|[1-9A-HJ-NP-Za-km-z]{43,44}$|T[1-9A-HJ-NP-Za-km-z]{33}$|[CG][A-Z2-7]{55}$)/.test(value);
}

/** A publishable key, a public key in multibase or DER, or an address that no secret resembles. */
const PUBLIC = /^(?:pk[_.]|phc_|pub[_-]|sb_publishable_|z6Mk|MCowBQ|MFkwEw|MIIBIj|bc1[qp]|ibc\/)|\b0x[\da-fA-F]{40}$/;

/** Whether a value that has the place and the shape of a credential can be one. */
export const isGenuine = (value: string): boolean => !isDummy(value) && !PUBLIC.test(value);
