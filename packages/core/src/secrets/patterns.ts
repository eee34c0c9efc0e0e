import { decodeBase64, textOf } from "../util/bytes.ts";
import { hasTokenLikeWord } from "./long-words.ts";
import { AUTH_SCHEME, meaningOf, NAME_ENDING } from "./names.ts";
import { findProviderTokens } from "./providers.ts";
import { leakIf, type Secret } from "./secret.ts";
import { isDummy, isGenuine, isReference, isTemplate, looksLikePassword, looksRandom, mayBeAddress } from "./values.ts";

interface Pattern {
  kind: Secret["kind"];
  /** Every match holds this text, which is far quicker to look for. */
  marker: string;
  /** Its group `value` is the secret. A group `name` is passed on to `classify`. */
  search: RegExp;
  /** Gives nothing for a value that need not even be masked. */
  classify: (value: string, name: string) => Secret["verdict"] | undefined;
}

const pattern = (flags: string, ...parts: (RegExp | string)[]): RegExp =>
  new RegExp(parts.map((part) => (typeof part === "string" ? part : part.source)).join(""), `dg${flags}`);

/** How the signatures of the sample tokens on jwt.io start. */
const SAMPLE_JWT = /\.(?:SflKxwRJ|KMUFsIDT)/;

const FIRST_PEM_LINE = /[A-Za-z\d+/]{32}[A-Za-z\d+/=]*/;
const FURTHER_PEM_LINES =
  /(?:[\s"',\\]{1,80}(?:[A-Za-z\d+/=]{24,}|[A-Za-z\d+/=]{1,23}(?=[\s"',\\=\w]{0,40}-----END)))*/;

const privateKey: Pattern = {
  kind: "privateKey",
  marker: "PRIVATE KEY",
  // The lines may be one string, a list of strings, or escaped twice as in an env file.
  search: pattern(
    "",
    /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----/,
    /[\s"',\\]{0,80}(?:(?:Proc-Type|Version|Comment): [^"]{0,120}?)?/,
    `(?<value>${FIRST_PEM_LINE.source}${FURTHER_PEM_LINES.source})`,
  ),
  classify: (value) => leakIf(new Set(value).size > 16),
};

const jwt: Pattern = {
  kind: "jwt",
  marker: ".ey",
  search: /(?<value>eyJ(?<![\w-]eyJ(?<!%[\dA-F]{2}eyJ))[\w-]{8,}\.ey[\w-]{4,}\.[\w-]{20,})/dg,
  classify(value) {
    const signature = value.slice(value.lastIndexOf("."));
    return leakIf(!SAMPLE_JWT.test(signature) && !isDummy(signature.slice(0, 44)));
  },
};

/** `guest:guest` and `u:p` are how manuals write a login. */
const isRealLogin = (user: string, password: string): boolean =>
  password.length > 3 && password !== user && !isDummy(password);

const urlPassword: Pattern = {
  kind: "inUrl",
  marker: "@",
  // `~1` is a slash in a JSON pointer. Digits that end the authority are a port, and what follows them is a path.
  // A DID and an image's `name:tag@sha256:…` only look like a login.
  search: pattern(
    "",
    /:(?:\/\/|~1~1)(?!did:)(?<name>[^\s"/?#:[]{0,128}):(?!\d*[/?#]|\d+[,;)'|])/,
    /(?<value>(?:(?!:\/\/|:~1~1)[^\s"@])+(?:@[^\s"@/?#:,]*)*)@(?!sha256:)/,
  ),
  classify(value, user) {
    if (isTemplate(value)) return undefined;
    const mayBePath = /[/?#]/.test(value) && /^port\b|\/$|=/i.test(value);
    return leakIf(!mayBePath && isRealLogin(user, value) && value !== "x-oauth-basic");
  },
};

const classifyIfRandom = (value: string): Secret["verdict"] | undefined =>
  looksRandom(value) && !isTemplate(value) ? leakIf(isGenuine(value)) : undefined;

/** A token in the place of the user's name. A Sentry address and a peer's address have a public key there. */
const urlUser: Pattern = {
  kind: "inUrl",
  marker: "@",
  search: /:\/\/(?<!(?:enode|nostr):\/\/)(?<value>[\w.~%+=-]{20,})(?::|:x-oauth-basic)?@(?![\w.-]{0,60}sentry)/dg,
  classify: classifyIfRandom,
};

/** `user:password@host:port`, as a gRPC address. */
const addressPassword: Pattern = {
  kind: "inUrl",
  marker: "@",
  search: /:(?<=(?:^|")(?!sips?:)[\w.-]{1,64}:)(?<value>[^\s"@/]{1,128})@[\w.-]{1,253}:\d{1,5}(?="|$)/dg,
  classify: (value) => (isTemplate(value) ? undefined : leakIf(looksLikePassword(value) && !isDummy(value))),
};

const queryParameter: Pattern = {
  kind: "inUrl",
  marker: "=",
  // A database's address has `;` between its parameters. The token in a Firebase download link is there to be shared.
  search: /=(?<=[?&#;](?<name>[\w.-]{1,40})=)(?<!alt=media&token=)(?<value>[^\s"'&#;?<>,)]{6,})/dg,
  classify(value, name) {
    // Presigned storage URLs, and the keys of Azure Functions.
    const isSignature = /^(?:sig|x-(?:amz|goog)-signature)$/i.test(name) && value.length >= 40;
    if (isSignature || (name === "code" && /^[\w/+-]{54}(?:==|%3D%3D)$/i.test(value))) return classifyIfRandom(value);
    // `auth=oauth2-pkce` names a method.
    const meaning = /^(?:auth|jwt|user_key)$/i.test(name) ? "vague" : meaningOf(name);
    if (meaning === undefined || isTemplate(value) || isReference(value)) return undefined;
    if (meaning === "vague") return mayBeAddress(value) ? undefined : classifyIfRandom(value);
    return leakIf(looksLikePassword(value) && isGenuine(value));
  },
};

const bearerToken: Pattern = {
  kind: "named",
  marker: "Bearer ",
  search: /Bearer (?<value>[\w+/.~-]{15,}[\w+/]={0,2})/dg,
  classify: classifyIfRandom,
};

const basicLogin: Pattern = {
  kind: "named",
  marker: "Basic ",
  search: /Basic (?<value>[A-Za-z\d+/]{10,}={0,2})/dg,
  classify(value) {
    const [, user, password] = /^([!-9;-~]+):([ -~]+)$/.exec(textOf(decodeBase64(value))) ?? [];
    // The second is the example in RFC 7617.
    return user && password ? leakIf(isRealLogin(user, password) && password !== "open sesame") : undefined;
  },
};

/** A header or a variable in prose or in a command: `X-Api-Key: …`, `API key: …`, `CLIENT_SECRET=…`. */
const assignment = (sign: string): Pattern => ({
  kind: "named",
  marker: sign,
  search: pattern(
    "i",
    `${sign}(?<=(?<name>[\\w-]{0,40}(?:(?<=api|access|secret|private) )?${NAME_ENDING})'? ?${sign})`,
    / {0,2}['`]?/,
    AUTH_SCHEME,
    /(?<value>[\w+/.~-]{11,}[\w+/]={0,2})/,
  ),
  classify: (value, name) =>
    (meaningOf(name) ?? "vague") === "vague" || isReference(value) ? undefined : classifyIfRandom(value),
});

/** `The API key is …`, `use API key …`, `--api-key …`, `curl -u me:…`. In `revoke API key …` it is only an id. */
const introduced: Pattern = {
  kind: "named",
  marker: " ",
  search: pattern(
    "i",
    /(?:(?:api[ -]?key|access token|password) is |(?:\b(?:use|using|with) (?:the )?|--)api[ -]?key | -u [\w.@-]{1,64}:)/,
    /['`]?(?<value>[\w-]{20,})/,
  ),
  classify: classifyIfRandom,
};

const PATTERNS = [
  privateKey,
  jwt,
  urlPassword,
  urlUser,
  addressPassword,
  queryParameter,
  bearerToken,
  basicLogin,
  assignment("="),
];
const labelled = assignment(":");

/** Whether a value breaks off, as one in a manual does: `Bearer eyJhbGciOi...`. */
const isCutShort = (text: string, end: number): boolean => /^(?:\.\.\.|…|\*{3})/.test(text.slice(end, end + 3));

/**
 * The secrets that their own characters, or the words just before them, give away. The most specific come first.
 * `hasLabels` is false where the caller knows that no name that suggests a secret stands before a colon.
 */
export function findByPattern(text: string, hasLabels = true): Secret[] {
  const hasLongWord = hasTokenLikeWord(text);
  const secrets = hasLongWord ? findProviderTokens(text) : [];
  const patterns = PATTERNS.concat(hasLabels ? labelled : [], hasLongWord ? introduced : []);
  for (const { kind, marker, search, classify } of patterns) {
    if (!text.includes(marker)) continue;
    for (let match = search.exec(text); match; match = search.exec(text)) {
      const { value = "", name = "" } = match.groups ?? {};
      const range = match.indices?.groups?.value;
      const verdict = classify(value, name);
      if (range && verdict) secrets.push({ kind, range, verdict: isCutShort(text, range[1]) ? "doubtful" : verdict });
    }
  }
  return secrets;
}
