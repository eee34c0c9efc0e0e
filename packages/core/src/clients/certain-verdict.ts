// Cuts a client's verdict on a card in code down to what holds whatever its unknown values are.
// They are taken to be well formed: an unknown description is some text, and an unknown URL is some URL.
import type { Located } from "../json/located.ts";
import type { KnownValues } from "../unknowns/known-values.ts";
import { unknownValue, type Incompatibility } from "./client-reader.ts";
import type { Parser } from "./parser.ts";

type Cause = Incompatibility["quirk"];

const NEW_INTERFACES = ["/supportedInterfaces/*/protocolBinding", "/supportedInterfaces/*/protocolVersion"];
const OLD_INTERFACES = ["/preferredTransport", "/protocolVersion", "/additionalInterfaces/*/transport"];
const REQUIREMENTS = ["../security/**", "../securityRequirements/**"];

/** What decides between the two parsers of the JavaScript SDKs. */
export const PARSER_CHOICE = ["/securitySchemes/*/type", "/security/**", "/skills/*/security/**"];

/** These follow from the interface that a client picks, or from its finding none. */
const OF_THE_CHOICE = new Set<Cause>([
  "noInterface",
  "noTopLevelUrl",
  "noPreferredTransport",
  "nullBeforeChoice",
  "badAddress",
  "notJsonRpc",
  "firstNotRest",
  "oldInterface",
  "newInterface",
]);

/** What any other incompatibility rests on, counted from its own value. By default it is that value. */
const RESTS_ON: Partial<Record<Cause, string[]>> = {
  unknownValue: [],
  corsUnseen: [],
  // The profile has read the URL's written parts.
  insecureInterface: [],
  noCardVersion: ["/protocolVersion"],
  tenantInUrl: [".", ...NEW_INTERFACES],
  oddTenant: [".", ...NEW_INTERFACES],
  otherOrigin: ["/url", "/supportedInterfaces/*/url", "/additionalInterfaces/*/url"],
  oldRequirements: REQUIREMENTS,
  oldSkillRequirements: REQUIREMENTS,
  newRequirements: REQUIREMENTS,
  shadowedRequirements: REQUIREMENTS,
  overwrittenRequirements: REQUIREMENTS,
  unreadSecurity: [".", ".."],
  unwrappedRequirement: [".."],
  deviceCodeOnly: [".."],
  oldScheme: [".", "./type"],
  newScheme: [".", "./type"],
  emptyScheme: [".", "./type"],
  signedSchemes: ["/signatures"],
};

/** Whether every interface that the client would find is known in its binding and version. */
export function isChoiceKnown({ layout, converts }: Parser, root: Located, known: KnownValues): boolean {
  const readsOld = layout === "0.3" || (converts?.endpoints === true && !root.member("supportedInterfaces"));
  const patterns = [
    ...(layout === "0.3" ? [] : NEW_INTERFACES),
    ...(readsOld ? OLD_INTERFACES : []),
    ...(readsOld && !root.member("url") ? ["/url"] : []),
  ];
  return patterns.every((pattern) => known.knows(pattern));
}

/** Whether the client refuses some security that is well formed, in one layout or the other. */
const mayRefuseSecurity = ({ reactions }: Parser): boolean =>
  [reactions.scopeObject, reactions.oldScheme, reactions.newScheme].some(
    (one) => one === "refuses" || one === "unknown",
  );

/** The incompatibilities that are certain, and one of reaction `unknown` for each value that leaves the verdict open. */
export function certainIncompatibilities(
  incompatibilities: Incompatibility[],
  parser: Parser,
  root: Located,
  known: KnownValues,
): Incompatibility[] {
  const hasChoice = isChoiceKnown(parser, root, known);
  const certain = incompatibilities.filter(({ quirk, at }) =>
    OF_THE_CHOICE.has(quirk) ? hasChoice : (RESTS_ON[quirk] ?? ["."]).every((pattern) => known.knows(pattern, at)),
  );
  if (!hasChoice) certain.push(unknownValue(root, "The interfaces are not all known until run time"));

  const security = ["securitySchemes", "securityRequirements", "security"].flatMap((name) => root.member(name) ?? []);
  const unknownSecurity = security.find((field) => !known.knows("*", field));
  if (unknownSecurity && mayRefuseSecurity(parser)) {
    certain.push(unknownValue(unknownSecurity, `"${unknownSecurity.name}" is known only at run time`));
  }
  return certain;
}
