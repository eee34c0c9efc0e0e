import type { Located } from "../../json/located.ts";
import { ANY_VERSION, EXACTLY_V1, type Profile } from "../profile.ts";

function looksLikeProtoJson(root: Located): boolean {
  const schemes = root.member("securitySchemes");
  const first = schemes?.members[0] ?? schemes?.elements[0];
  if ((first?.isObject() || first?.isList()) && !first.member("type")) return true;
  const owners = [root, ...(root.member("skills")?.elements ?? [])];
  return owners.some((owner) => owner.member("security")?.elements[0]?.member("schemes"));
}

const EITHER_WAY = {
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
  source: "@a2a-js/sdk",
  version: "1.3.0",
  evidence: "run",
  parser: {
    keys: "snakeCase",
    reactions: {
      ...EITHER_WAY,
      nullObject: "refuses",
      oldScheme: "loses",
      emptyScheme: "loses",
      severalWrappers: "loses",
      severalFlows: "loses",
      noKeyLocation: "loses",
    },
  },
  rawParser: {
    words:
      "It decodes a card only if the first scheme has no `type`, or the first entry of a `security` has `schemes`. Any other card it uses as raw JSON",
    applies: (root) => !looksLikeProtoJson(root),
    keys: "exact",
    // Each scheme reaches the application as it was written, so no form of one is lost.
    reactions: { ...EITHER_WAY, noBinding: "refuses" },
  },
  picker: {
    bindings: ["JSONRPC", "HTTP+JSON"],
    ignoresBindingCase: true,
    versions: [{ ...EXACTLY_V1, takesLast: true }, ANY_VERSION],
  },
};
