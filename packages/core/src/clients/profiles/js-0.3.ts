import { ANY_VERSION, type Profile, type ProfileContext } from "../profile.ts";
import { js, looksLikeProtoJson } from "./js.ts";

const EITHER_WAY = {
  badAddress: "callsFail",
  // Many such cards come from a server that does speak 0.3.
  newInterface: "unknown",
  newRequirements: "loses",
  unreadSecurity: "loses",
} as const;

/** Decoding turns a missing `preferredTransport` into `""`, which then is not replaced by the default. */
function checkPreferredTransport({ reader, root, picked }: ProfileContext): void {
  const url = root.member("url");
  if (picked || !url?.value || reader.field(root, "preferredTransport")) return;
  const fact = `The card has security in the v1.0 form and no "preferredTransport"`;
  reader.record("noPreferredTransport", url, fact, []);
}

/** Its decoder passes over most wrong types, but throws on these. */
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
      ...EITHER_WAY,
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
    reactions: { ...EITHER_WAY, brokenOldInterface: "refuses" },
  },
  picker: { ...js.picker, versions: [{ ...ANY_VERSION, takesLast: true }] },
  check(context) {
    checkPreferredTransport(context);
    checkSecurityTypes(context);
  },
};
