import { EXACTLY_V1 } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";

/** The common forms of PEP 440: numbers, perhaps with a pre-release such as `rc1`, or a `.post1` or `+build`. */
const VERSION = /^v?(\d+(?:\.\d+)*)([-_.]?(?:a|alpha|b|beta|c|rc|pre|preview|dev)[-_.]?\d*)?(\.post\d*|\+[a-z\d.]+)?$/i;

/** Above zero if the version is the later one, and NaN if Python cannot read it. */
function comparePep440(version: string, other: number[]): number {
  const [, release, preRelease, addition] = VERSION.exec(version.trim()) ?? [];
  if (release === undefined) return NaN;
  const differences = `${release}.0`.split(".").map((part, index) => Number(part) - (other[index] ?? 0));
  return differences.find((difference) => difference !== 0) ?? (preRelease ? -1 : addition ? 1 : 0);
}

/** The SDK fetches the card with httpx, which by default follows no redirect. */
export function checkRedirect({ reader, root, served }: ProfileContext): void {
  if (served?.redirectedTo === undefined) return;
  reader.record("redirectedCard", root, `The request for the card is redirected to ${served.redirectedTo}`, []);
}

export const python: Profile = {
  name: "python",
  title: "Python",
  kind: "sdk",
  source: "a2aproject/a2a-python",
  version: "1.1.0+7 (46b292b4)",
  evidence: "run",
  parser: {
    keys: "snakeCase",
    converts: { endpoints: true, extendedCardFlag: true, schemes: true, security: "whereMissing" },
    reactions: {
      wrongScalar: "refuses",
      wrongContainer: "refuses",
      wrongParams: "refuses",
      nullSkills: "refuses",
      nullObject: "refuses",
      nullText: "refuses",
      nullInterface: "refuses",
      badAddress: "callsFail",
      emptyScheme: "loses",
      severalWrappers: "refuses",
      severalFlows: "refuses",
      noKeyLocation: "loses",
      shadowedRequirements: "loses",
      unreadSecurity: "loses",
      unwrappedRequirement: "loses",
      bareScopes: "loses",
      redirectedCard: "refuses",
    },
  },
  picker: {
    bindings: ["JSONRPC"],
    versions: [
      EXACTLY_V1,
      { words: "above 1.0", test: (version) => comparePep440(version, [1, 0]) > 0 },
      { words: "0.3 or above", test: (version) => comparePep440(version, [0, 3]) >= 0 },
      { words: "no version", test: (version) => version === "" },
    ],
  },
  check: checkRedirect,
};
