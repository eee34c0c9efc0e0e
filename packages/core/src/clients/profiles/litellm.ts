import type { Located } from "../../json/located.ts";
import { isEmpty } from "../../json/value.ts";
import { CORE_BINDINGS } from "../../spec/bindings.ts";
import { checkTopLevelUrl } from "../old-endpoint.ts";
import { UNKNOWN_IF_MALFORMED } from "../parser.ts";
import { ANY_VERSION } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";

const SUPPORTED_VERSION = /^(?:1\.0|0\.3)(?:\.\d+(?:[-+][\w.+-]+)?)?$/;
const DROPPED_CAPABILITIES = ["extensions", "pushNotifications", "extendedAgentCard"];

function checkVersion({ reader, root }: ProfileContext): void {
  const version = root.member("protocolVersion");
  if (version?.isString() && !SUPPORTED_VERSION.test(version.value)) {
    reader.record("oddCardVersion", version, `The top-level "protocolVersion" is "${version.value}"`);
  }
}

const isSet = (field: Located | undefined): field is Located =>
  field !== undefined && field.value !== false && !isEmpty(field.value);

/** The card that it serves keeps `streaming` alone of the capabilities, and has one interface of its own. */
function checkDroppedFields({ reader, root }: ProfileContext): void {
  const capabilities = DROPPED_CAPABILITIES.map((name) => root.member("capabilities")?.member(name));
  const tenants = root.member("supportedInterfaces")?.elements.map((entry) => entry.member("tenant")) ?? [];
  for (const field of [...capabilities, ...tenants].filter(isSet)) {
    reader.record("notProxied", field, `The card sets "${field.name}"`);
  }
}

export const litellm: Profile = {
  name: "litellm",
  title: "LiteLLM",
  kind: "platform",
  source: "BerriAI/litellm, `a2a_endpoints.py` and `a2a/agent_card.py`",
  version: "011c2136 and 015855fc",
  evidence: "read",
  remarks:
    "It calls only the top-level `url`, and serves callers a rewritten card with its own endpoint and authentication. That card keeps the skills, and also the `signatures`, which then no longer verify",
  parser: {
    layout: "0.3",
    keys: "exact",
    reactions: {
      ...UNKNOWN_IF_MALFORMED,
      noTopLevelUrl: "refuses",
      oddCardVersion: "refuses",
      // It forwards most methods as 0.3 JSON-RPC, but sends messages through the Python SDK, which speaks more.
      newInterface: "unknown",
      notJsonRpc: "unknown",
      notProxied: "degrades",
    },
  },
  picker: { bindings: CORE_BINDINGS, ignoresBindingCase: true, allowsCustomBindings: true, versions: [ANY_VERSION] },
  check(context) {
    checkTopLevelUrl(context);
    checkVersion(context);
    checkDroppedFields(context);
  },
};
