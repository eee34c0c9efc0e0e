import { CORE_BINDINGS } from "../../spec/bindings.ts";
import { UNKNOWN_IF_MALFORMED } from "../parser.ts";
import { ANY_VERSION } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";

function checkVersionField({ reader, root }: ProfileContext): void {
  const url = root.member("url");
  if (url?.value && !reader.field(root, "protocolVersion")) {
    reader.record("noCardVersion", url, `The card has no top-level "protocolVersion" beside "url"`, []);
  }
}

export const geminiEnterprise: Profile = {
  name: "gemini-enterprise",
  title: "Gemini Enterprise",
  kind: "platform",
  source: 'Google Cloud, "Register and manage A2A agents"',
  version: "December 2026",
  evidence: "report",
  remarks: "Its manual says that it speaks A2A 0.3. Users report that registration needs `url` and `protocolVersion`",
  parser: {
    layout: "0.3",
    keys: "exact",
    reactions: {
      ...UNKNOWN_IF_MALFORMED,
      noCardVersion: "refuses",
      newInterface: "unknown",
      notJsonRpc: "unknown",
      brokenOldInterface: "unknown",
      newScheme: "unknown",
      newRequirements: "unknown",
    },
  },
  picker: { bindings: CORE_BINDINGS, versions: [ANY_VERSION] },
  check: checkVersionField,
};
