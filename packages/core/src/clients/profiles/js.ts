import type { Located } from "../../json/located.ts";
import { isEmpty } from "../../json/value.ts";
import { ANY_VERSION, EXACTLY_V1 } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";

/** The SDK's own test of whether to decode a card, or to use its JSON as it is. */
export function looksLikeProtoJson(root: Located): boolean {
  const schemes = root.member("securitySchemes");
  const first = schemes?.members[0] ?? schemes?.elements[0];
  if ((first?.isObject() || first?.isList()) && !first.member("type")) return true;
  const owners = [root, ...(root.member("skills")?.elements ?? [])];
  return owners.some((owner) => owner.member("security")?.elements[0]?.member("schemes"));
}

/** The verifier decodes the decoded card once more, which empties every scheme (a2aproject/a2a-js, issue 663). */
function checkSignedSchemes({ reader, root }: ProfileContext): void {
  const schemes = reader.field(root, "securitySchemes");
  const isSigned = root.member("signatures")?.elements[0] !== undefined;
  const wrappers = schemes?.members.flatMap((scheme) => reader.branches(scheme, "scheme")) ?? [];
  if (schemes && isSigned && wrappers.some(({ value }) => !isEmpty(value))) {
    reader.record("signedSchemes", schemes, `The card is signed and declares "securitySchemes"`);
  }
}

const RAW_OR_DECODED = {
  nullInterface: "refuses",
  oldInterface: "callsFail",
  badAddress: "callsFail",
  oldRequirements: "loses",
  oldSkillRequirements: "loses",
  unreadSecurity: "loses",
  unwrappedRequirement: "loses",
  bareScopes: "loses",
} as const;

export const js: Profile = {
  name: "js",
  title: "JavaScript",
  kind: "sdk",
  source: "@a2a-js/sdk",
  version: "1.3.0",
  evidence: "run",
  remarks:
    "It decodes a card only if the first scheme has no `type`, or the first entry of a `security` has `schemes`. Any other card it uses as raw JSON",
  parser: {
    keys: "snakeCase",
    reactions: {
      ...RAW_OR_DECODED,
      nullObject: "refuses",
      oldScheme: "loses",
      emptyScheme: "loses",
      severalWrappers: "loses",
      severalFlows: "loses",
      noKeyLocation: "loses",
      signedSchemes: "degrades",
    },
  },
  rawParser: {
    applies: (root) => !looksLikeProtoJson(root),
    keys: "exact",
    // Each scheme reaches the application as it was written, so no form of one is lost.
    reactions: { ...RAW_OR_DECODED, noBinding: "refuses" },
  },
  picker: {
    bindings: ["JSONRPC", "HTTP+JSON"],
    ignoresBindingCase: true,
    versions: [{ ...EXACTLY_V1, takesLast: true }, ANY_VERSION],
  },
  check: checkSignedSchemes,
};
