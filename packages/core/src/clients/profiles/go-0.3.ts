import { checkPreferredTransport, checkTopLevelUrl } from "../old-endpoint.ts";
import { ANY_VERSION } from "../picker.ts";
import type { Profile } from "../profile.ts";

export const go03: Profile = {
  name: "go-0.3",
  title: "Go 0.3",
  kind: "sdk",
  source: "a2aproject/a2a-go",
  version: "0.3.15",
  evidence: "read",
  remarks:
    "Its parser was also run. It has no default for `preferredTransport`, and uses gRPC only if the application gives it transport credentials",
  parser: {
    layout: "0.3",
    decodesV03Types: true,
    defaultBinding: "",
    keys: "anyCase",
    reactions: {
      byteOrderMark: "refuses",
      wrongScalar: "refuses",
      wrongContainer: "refuses",
      textForObject: "refuses",
      wrongParams: "refuses",
      newInterface: "unknown",
      noPreferredTransport: "refuses",
      noTopLevelUrl: "refuses",
      badAddress: "callsFail",
      newScheme: "refuses",
      emptyScheme: "refuses",
      oddSchemeType: "refuses",
      deviceCodeOnly: "loses",
      noKeyLocation: "loses",
      newRequirements: "loses",
      unreadSecurity: "loses",
    },
  },
  picker: { bindings: ["JSONRPC"], versions: [ANY_VERSION] },
  check(context) {
    checkPreferredTransport(context, `The card has no "preferredTransport"`);
    // It then picks the top-level endpoint, even if that has no URL.
    if (context.reader.field(context.root, "preferredTransport")?.value === "JSONRPC") checkTopLevelUrl(context);
  },
};
