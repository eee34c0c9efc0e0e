import { ANY_VERSION } from "../picker.ts";
import type { Profile } from "../profile.ts";

export const dotnet: Profile = {
  name: "dotnet",
  title: ".NET",
  kind: "sdk",
  source: "a2aproject/a2a-dotnet",
  version: "1.0.0-preview3 (2577e37)",
  evidence: "run",
  parser: {
    keys: "anyCase",
    reactions: {
      missingField: "refuses",
      missingCapabilities: "refuses",
      wrongScalar: "refuses",
      wrongContainer: "refuses",
      textForObject: "refuses",
      nullBeforeChoice: "refuses",
      oldInterface: "callsFail",
      // Whether `new Uri` throws depends on the text and on the operating system.
      badAddress: "unknown",
      oldScheme: "loses",
      emptyScheme: "loses",
      noKeyLocation: "refuses",
      oldRequirements: "loses",
      oldSkillRequirements: "loses",
      unreadSecurity: "loses",
      unwrappedRequirement: "loses",
      bareScopes: "refuses",
    },
  },
  picker: { bindings: ["JSONRPC", "HTTP+JSON"], ignoresBindingCase: true, versions: [ANY_VERSION] },
};
