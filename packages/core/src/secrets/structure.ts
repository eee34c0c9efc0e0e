import { readLooseObjects, type LooseMember, type LooseObject } from "./loose-objects.ts";
import { AUTH_SCHEME, meaningOf, normalName, type NameMeaning } from "./names.ts";
import { leakIf, type Secret } from "./secret.ts";
import {
  isDummy,
  isGenuine,
  isReference,
  isTemplate,
  looksLikePassword,
  looksLikeSetting,
  looksRandom,
  mayBeAddress,
} from "./values.ts";

const PRIVATE_JWK_MEMBERS = new Set(["d", "p", "q", "dp", "dq", "qi", "k", "priv"]);
const LONGEST_NAME = 100;
const LEADING_SCHEME = new RegExp(`^${AUTH_SCHEME}`, "i");

const declaresAuthentication = (key: string): boolean =>
  key.length <= LONGEST_NAME && /securityschemes?$|^authentication$/.test(normalName(key));

/** The public members of a key are as random as its private ones: only the names tell them apart. */
function findInJwk({ members }: LooseObject): Secret[] {
  if (!members.some(({ name }) => name === "kty")) return [];
  const parts = members.filter(({ name, value }) => PRIVATE_JWK_MEMBERS.has(name) && /^[\w+/=-]{16,}$/.test(value));
  const first = parts.find(({ value }) => looksRandom(value) && !isDummy(value.slice(0, 43)));
  const rest = first ? "part" : "doubtful";
  return parts.map((part) => ({ kind: "privateKey", range: part.range, verdict: part === first ? "leak" : rest }));
}

/** `declared` is a value inside a scheme, which can only be the credential: `{ "type": "apiKey", "value": "…" }`. */
type Role = NameMeaning | "declared";

function classify(value: string, role: Role): Secret["verdict"] | undefined {
  if (value.length < 8 || /\s/.test(value) || isTemplate(value) || isReference(value)) return undefined;
  if (role === "declared") return leakIf(looksLikePassword(value) && isGenuine(value));
  if (role === "password") return leakIf(looksLikePassword(value) && isGenuine(value) && !looksLikeSetting(value));
  return looksRandom(value) && !(role === "vague" && mayBeAddress(value)) ? leakIf(isGenuine(value)) : undefined;
}

/** `label` is what the object is called, as in `{ "name": "X-Api-Key", "value": … }` or `"apiKey": { "value": … }`. */
function roleOf(member: LooseMember, { isInSection }: LooseObject, label: NameMeaning | undefined): Role | undefined {
  const name = normalName(member.name);
  // A list under a singular name is a requirement's scopes: `{ "apiKey": ["read"] }`.
  if (member.isListed && !name.endsWith("s")) return undefined;
  if (/^x?(?:apikey|key|header)?value$/.test(name)) return isInSection ? "declared" : label;
  if (/^default(?:value)?$/.test(name)) return isInSection ? "credential" : label;
  if (name === "apikey" && isInSection) return "declared";
  // Elsewhere a `key` is most often an identifier or a public key.
  return name === "key" && !isInSection ? undefined : meaningOf(name);
}

function findNamed(object: LooseObject): Secret[] {
  const labels = object.members.filter(({ name }) => name === "name" || name === "key").map(({ value }) => value);
  const label = [...labels, object.name]
    .filter(({ length }) => length <= LONGEST_NAME)
    .map(meaningOf)
    .find((meaning) => meaning && meaning !== "vague");
  return object.members.flatMap((member): Secret[] => {
    const role = member.name.length > LONGEST_NAME ? undefined : roleOf(member, object, label);
    const value = member.value.replace(LEADING_SCHEME, "");
    const verdict = role && classify(value, role);
    const [, end] = member.range;
    return verdict ? [{ kind: "named", range: [end - value.length, end], verdict }] : [];
  });
}

/** The secrets that only their key or their neighbours give away. */
export function findByStructure(text: string): Secret[] {
  const objects = readLooseObjects(text, declaresAuthentication);
  return objects.flatMap((object) => [...findInJwk(object), ...findNamed(object)]);
}
