import { distance } from "fastest-levenshtein";

/** The shape of one key of an extension's `params`. */
export interface ExtensionParam {
  type: "boolean" | "strings";
  isRequired?: true;
  /** The strings that the list may hold. */
  choices?: readonly string[];
}

/** One way to spell a public extension's URI. */
interface KnownExtension {
  /** With `{version}` where the URI has one. */
  template: string;
  /** The published ones, oldest first. */
  versions?: readonly string[];
  params?: Record<string, ExtensionParam>;
}

const AP2_ROLES = ["merchant", "shopper", "credentials-provider", "payment-processor"];

const KNOWN_EXTENSIONS: readonly KnownExtension[] = [
  // AP2's text and its samples use different URIs, and only the text requires roles.
  {
    template: "https://github.com/google-agentic-commerce/ap2/tree/{version}",
    versions: ["v0.1"],
    params: { roles: { type: "strings", isRequired: true, choices: AP2_ROLES } },
  },
  {
    template: "https://github.com/google-agentic-commerce/ap2/{version}",
    versions: ["v1"],
    params: { roles: { type: "strings", choices: AP2_ROLES } },
  },
  { template: "https://github.com/google-a2a/a2a-x402/{version}", versions: ["v0.1"] },
  { template: "https://github.com/google-agentic-commerce/a2a-x402/blob/main/spec/{version}", versions: ["v0.2"] },
  {
    template: "https://a2ui.org/a2a-extension/a2ui/{version}",
    versions: ["v0.8", "v0.9", "v0.9.1", "v0.10", "v1.0"],
    params: { supportedCatalogIds: { type: "strings" }, acceptsInlineCatalogs: { type: "boolean" } },
  },
  { template: "https://ucp.dev/specification/reference?v={version}", versions: ["2026-01-11", "2026-01-23"] },
  { template: "https://ucp.dev/{version}/specification/reference", versions: ["2026-04-08"] },
  { template: "https://google.github.io/adk-docs/a2a/a2a-extension/" },
  { template: "https://a2a-protocol.org/extensions/media-type-schemas/{version}", versions: ["v1"] },
  { template: "https://github.com/a2aproject/experimental-ext-oid4vp-auth/tree/main/{version}", versions: ["v1"] },
];

const urisOf = ({ template, versions = [""] }: KnownExtension): string[] =>
  versions.map((version) => template.replace("{version}", version));

/** The `params` of a published version. A later one may change them. */
export const paramsOfExtension = (uri: string): Record<string, ExtensionParam> | undefined =>
  KNOWN_EXTENSIONS.find((known) => urisOf(known).includes(uri))?.params;

/** `v0.1`, `0.1` or `2026-01-11`, as a whole path segment or query value. */
const VERSION = /(?<=[/=])(?:v?\d+(?:\.\d+)*|\d{4}-\d\d-\d\d)(?=[/#]|$)/i;

/** `v0.1`, `0.1` and `v0.1.0` are one release. */
const releaseOf = (version: string): string => version.replace(/^v/i, "").replace(/(?:\.0)+$/, "");

/** The published spelling of a version, or else the version in the form that the extension uses. */
function spellVersion({ versions = [] }: KnownExtension, written: string | undefined): string {
  const latest = versions.at(-1) ?? "";
  if (written === undefined) return latest;
  const published = versions.find((version) => releaseOf(version) === releaseOf(written));
  return published ?? written.replace(/^v?/i, latest.startsWith("v") ? "v" : "");
}

/** Parts of a URI that people add or drop without meaning another extension. */
const FILLER = /^(?:https?|www|tree|blob|main|spec|v|version|)$/;

/** `https://github.com/google-a2a/a2a-x402/v0.1` gives github, com, google, a2a, a2a and x402. */
const wordsOf = (uri: string): string[] =>
  uri
    .replace(VERSION, "")
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter((word) => !FILLER.test(word));

const MOST_TYPOS = 2;
const LONGEST_URI = 200;

function resembles(words: string[], known: string[]): boolean {
  const isReordered = words.toSorted().join() === known.toSorted().join();
  return isReordered || distance(words.join(""), known.join("")) <= MOST_TYPOS;
}

/** The URI of a known extension that this one narrowly misses. An unknown version of a known extension is no miss. */
export function intendedExtensionUri(uri: string): string | undefined {
  if (uri.length > LONGEST_URI) return undefined;
  const words = wordsOf(uri);
  const version = VERSION.exec(uri)?.[0];
  const candidates = KNOWN_EXTENSIONS.filter(({ template }) => resembles(words, wordsOf(template))).map((known) => ({
    spelling: known.template.replace("{version}", spellVersion(known, version)),
    published: urisOf(known),
  }));
  if (candidates.some(({ spelling }) => spelling === uri)) return undefined;
  return (candidates.find(({ spelling, published }) => published.includes(spelling)) ?? candidates[0])?.spelling;
}
