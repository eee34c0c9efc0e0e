import { checkPreferredTransport } from "../old-endpoint.ts";
import { ANY_VERSION } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";
import { js, looksLikeProtoJson } from "./js.ts";

const RAW_OR_DECODED = {
  badAddress: "callsFail",
  // Many such cards come from a server that does speak 0.3.
  newInterface: "unknown",
  newRequirements: "loses",
  unreadSecurity: "loses",
} as const;

/** Its decoder ignores most wrong types, but throws on these. */
function checkSecurityTypes({ reader, root }: ProfileContext): void {
  const schemes = reader.field(root, "securitySchemes")?.members ?? [];
  for (const scheme of schemes) {
    const oauth = reader.field(scheme, "oauth2SecurityScheme");
    if (scheme.value !== null && !scheme.isObject())
      reader.record("emptyScheme", scheme, `Scheme "${scheme.name}" is no object`);
    if (oauth && !oauth.isObject()) reader.record("noFlow", oauth, "The OAuth scheme has no flow");
  }
  const owners = [root, ...(root.member("skills")?.elements ?? [])];
  for (const requirement of owners.flatMap((owner) => owner.member("security")?.elements ?? [])) {
    if (requirement.value === null) reader.record("nullObject", requirement, `An entry of "security" is null`);
  }
}

export const js03: Profile = {
  name: "js-0.3",
  title: "JavaScript 0.3",
  kind: "sdk",
  source: "@a2a-js/sdk",
  version: "0.3.14",
  evidence: "run",
  remarks: "It reads `url`, `additionalInterfaces` and `security`, and decodes the same cards as `js`",
  parser: {
    layout: "0.3",
    keys: "snakeCase",
    defaultBinding: "",
    reactions: {
      ...RAW_OR_DECODED,
      noPreferredTransport: "refuses",
      nullObject: "refuses",
      oldScheme: "refuses",
      emptyScheme: "refuses",
      severalWrappers: "loses",
      noFlow: "refuses",
      deviceCodeOnly: "refuses",
      severalFlows: "loses",
      noKeyLocation: "loses",
      flatRequirements: "loses",
    },
  },
  rawParser: {
    layout: "0.3",
    keys: "exact",
    applies: (root) => !looksLikeProtoJson(root),
    reactions: { ...RAW_OR_DECODED, brokenOldInterface: "refuses" },
  },
  picker: { ...js.picker, versions: [{ ...ANY_VERSION, takesLast: true }] },
  check(context) {
    // Decoding turns a missing `preferredTransport` into "", which the default then does not replace.
    checkPreferredTransport(context, `The card has security in the v1.0 form and no "preferredTransport"`);
    checkSecurityTypes(context);
  },
};
