import { UNKNOWN } from "../../text/partly-known.ts";
import type { CandidateUrl } from "../candidates.ts";
import { unknownValue } from "../client-reader.ts";
import type { Profile, ProfileContext } from "../profile.ts";
import { python } from "./python.ts";

/** Narrower than `classifyHost`: ADK takes neither `0.0.0.0` nor a public name that resolves to loopback. */
const LOOPBACK = /^(?:(?:.+\.)?localhost|127(?:\.\d+){3}|\[::1\])$/;

const isSecure = ({ protocol, hostname }: URL): boolean => protocol === "https:" || LOOPBACK.test(hostname);

/** None where the written parts of a URL leave it open. */
function isPartlyKnownSecure({ partial }: CandidateUrl): boolean | undefined {
  if (!partial?.address) return false;
  const { scheme, host } = partial.address;
  if (scheme === "https" || LOOPBACK.test(host)) return true;
  return scheme === UNKNOWN || host === UNKNOWN ? undefined : false;
}

/** ADK checks every interface, not only the one that it calls. */
function checkTargets({ reader, candidates, served }: ProfileContext): void {
  const fetchedFrom = URL.parse(served?.url ?? "")?.origin;
  let firstOrigin: string | undefined;
  for (const { url } of candidates.filter((candidate) => candidate.url.text !== "")) {
    const target = url.partial ? null : URL.parse(url.text);
    const isAllowed = url.partial ? isPartlyKnownSecure(url) : target !== null && isSecure(target);
    if (isAllowed === false) {
      reader.record("insecureInterface", url.at, `"${url.text}" is neither https nor on a loopback host`);
      continue;
    }
    if (!target) {
      const mayDiffer = candidates.some((other) => other.url.at.value !== url.at.value);
      if (!isAllowed || mayDiffer)
        reader.incompatibilities.push(unknownValue(url.at, "An interface's origin is known only at run time"));
      continue;
    }
    firstOrigin ??= target.origin;
    if (fetchedFrom !== undefined && target.origin !== fetchedFrom) {
      reader.record("otherOrigin", url.at, `"${url.text}" is not on ${fetchedFrom}, where the card is fetched`);
    } else if (fetchedFrom === undefined && target.origin !== firstOrigin) {
      // Wherever this file is served, two different origins cannot both be the card's.
      reader.record("otherOrigin", url.at, `"${url.text}" is not on ${firstOrigin}, like an earlier interface`);
    }
  }
}

export const adk: Profile = {
  name: "adk",
  title: "Google ADK",
  kind: "platform",
  source: "google/adk-python, `RemoteA2aAgent`",
  version: "2.7 and later, on the Python SDK 1.x",
  evidence: "read",
  remarks:
    "It is given the card's URL. A card that it gets as an object or a local file is spared the checks of https and origin",
  parser: {
    ...python.parser,
    reactions: {
      ...python.parser.reactions,
      badAddress: undefined,
      redirectedCard: undefined,
      insecureInterface: "refuses",
      otherOrigin: "refuses",
    },
  },
  picker: { ...python.picker, bindings: ["JSONRPC", "HTTP+JSON"] },
  check: checkTargets,
};
