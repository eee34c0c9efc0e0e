import { ANY_VERSION } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";

const TENANT_PATH = /^[\w/.-]+$/;

/** Java makes the tenant a part of the JSON-RPC URL, where the specification puts it only into the request. */
function checkTenant({ reader, picked }: ProfileContext): void {
  const tenant = picked && reader.field(picked.node, "tenant");
  if (!tenant?.isString() || tenant.value === "") return;
  if (TENANT_PATH.test(tenant.value))
    reader.record("tenantInUrl", tenant, `The interface has the tenant "${tenant.value}"`);
  else
    reader.record("oddTenant", tenant, `The tenant "${tenant.value}" has a character that is not allowed in its path`);
}

export const java: Profile = {
  name: "java",
  title: "Java",
  kind: "sdk",
  source: "a2aproject/a2a-java",
  version: "1.2.0.Final+44 (db95df0f)",
  evidence: "read",
  parser: {
    keys: "snakeCase",
    reactions: {
      byteOrderMark: "unknown",
      missingCapabilities: "unknown",
      wrongScalar: "unknown",
      wrongContainer: "refuses",
      textForObject: "refuses",
      wrongParams: "refuses",
      nullObject: "refuses",
      nullText: "refuses",
      nullInterface: "refuses",
      oldInterface: "callsFail",
      badAddress: "callsFail",
      oldScheme: "refuses",
      emptyScheme: "refuses",
      severalWrappers: "refuses",
      noFlow: "unknown",
      severalFlows: "refuses",
      noKeyLocation: "refuses",
      oddKeyLocation: "refuses",
      deprecatedFlow: "loses",
      tenantInUrl: "degrades",
      oddTenant: "callsFail",
      oldRequirements: "loses",
      oldSkillRequirements: "loses",
      unreadSecurity: "loses",
      unwrappedRequirement: "loses",
      bareScopes: "refuses",
    },
  },
  picker: { bindings: ["JSONRPC"], versions: [ANY_VERSION] },
  check: checkTenant,
};
