import type { Profile } from "../profile.ts";

/** Go's semver allows `1` and `1.0`, but a suffix only after all three numbers. */
const MAJOR_ONE = /^v?1(?:\.(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)(?:[-+][\da-zA-Z.+-]+)?)?)?$/;

export const go: Profile = {
  name: "go",
  title: "Go",
  kind: "sdk",
  source: "a2aproject/a2a-go",
  version: "8363365 (July 2026)",
  evidence: "run",
  parser: {
    keys: "anyCase",
    reactions: {
      byteOrderMark: "refuses",
      wrongScalar: "refuses",
      wrongContainer: "refuses",
      textForObject: "refuses",
      wrongParams: "refuses",
      nullInterface: "refuses",
      badAddress: "callsFail",
      oldScheme: "refuses",
      emptyScheme: "refuses",
      severalWrappers: "refuses",
      noFlow: "refuses",
      severalFlows: "refuses",
      noKeyLocation: "loses",
      oldRequirements: "loses",
      oldSkillRequirements: "loses",
      unreadSecurity: "loses",
      unwrappedRequirement: "loses",
      scopeObject: "refuses",
    },
  },
  picker: {
    bindings: ["JSONRPC", "HTTP+JSON"],
    versions: [{ words: "1.x", test: (version) => MAJOR_ONE.test(version) }],
  },
};
