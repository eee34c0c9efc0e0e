import { checkTopLevelUrl } from "../old-endpoint.ts";
import { ANY_VERSION } from "../picker.ts";
import type { Profile } from "../profile.ts";
import { checkRedirect } from "./python.ts";

export const python03: Profile = {
  name: "python-0.3",
  title: "Python 0.3",
  kind: "sdk",
  source: "a2aproject/a2a-python",
  version: "0.3.26",
  evidence: "run",
  remarks: "It takes a scheme in the v1.0 form, or an empty one, for mutual TLS",
  parser: {
    layout: "0.3",
    decodesV03Types: true,
    coercesBooleans: true,
    keys: "snakeCase",
    reactions: {
      missingField: "refuses",
      missingCapabilities: "refuses",
      wrongScalar: "refuses",
      wrongContainer: "refuses",
      textForObject: "refuses",
      wrongParams: "refuses",
      nullSkills: "refuses",
      nullRequired: "refuses",
      nullObject: "refuses",
      nullText: "refuses",
      newInterface: "unknown",
      brokenOldInterface: "refuses",
      noTopLevelUrl: "refuses",
      badAddress: "callsFail",
      newScheme: "loses",
      emptyScheme: "loses",
      oddSchemeType: "refuses",
      deviceCodeOnly: "loses",
      noKeyLocation: "refuses",
      oddKeyLocation: "refuses",
      newRequirements: "loses",
      unreadSecurity: "loses",
      redirectedCard: "refuses",
    },
  },
  picker: { bindings: ["JSONRPC"], versions: [{ ...ANY_VERSION, takesLast: true }] },
  check(context) {
    checkTopLevelUrl(context);
    checkRedirect(context);
  },
};
