import type { Located } from "../../json/located.ts";
import { isEmpty } from "../../json/value.ts";
import { UNKNOWN_IF_MALFORMED, type Profile, type ProfileContext } from "../profile.ts";
import { python } from "./python.ts";

const SUPPORTED_VERSION = /^(?:1\.0|0\.3)(?:\.\d+(?:[-+][\w.+-]+)?)?$/;

/** What the card that the proxy serves leaves out, by the object that holds it. */
const NOT_PROXIED = {
  card: ["signatures"],
  capabilities: ["extensions", "pushNotifications", "extendedAgentCard"],
  interface: ["tenant"],
  skill: ["securityRequirements", "security"],
};

function checkRegistration({ reader, root, candidates }: ProfileContext): void {
  const version = root.member("protocolVersion");
  if (version?.isString() && !SUPPORTED_VERSION.test(version.value)) {
    reader.record("oddCardVersion", version, `The top-level "protocolVersion" is "${version.value}"`);
  }

  const valuesSet = (owner: Located | undefined, names: string[]) =>
    names
      .flatMap((name) => (owner && reader.field(owner, name)) ?? [])
      .filter(({ value }) => value !== false && !isEmpty(value));
  const dropped = [
    ...valuesSet(root, NOT_PROXIED.card),
    ...valuesSet(root.member("capabilities"), NOT_PROXIED.capabilities),
    ...candidates.flatMap(({ node }) => valuesSet(node, NOT_PROXIED.interface)),
    ...(root.member("skills")?.elements ?? []).flatMap((skill) => valuesSet(skill, NOT_PROXIED.skill)),
  ];
  for (const field of dropped) {
    reader.record(
      "notProxied",
      field,
      `${field.parent?.parent?.name === "skills" ? "A skill" : "The card"} sets "${field.name}"`,
    );
  }
}

export const litellm: Profile = {
  name: "litellm",
  title: "LiteLLM",
  kind: "platform",
  source: "BerriAI/litellm-docs, `a2a_agent_card.md`",
  version: "03134a66",
  evidence: "read",
  remarks: "It serves callers a card of its own, with its own endpoint and authentication",
  parser: {
    ...python.parser,
    reactions: { ...UNKNOWN_IF_MALFORMED, oddCardVersion: "refuses", notJsonRpc: "unknown", notProxied: "degrades" },
  },
  picker: {
    bindings: ["JSONRPC", "HTTP+JSON"],
    versions: [
      { words: "1.0 or 0.3", test: (version) => SUPPORTED_VERSION.test(version) },
      { words: "no version", test: (version) => version === "" },
    ],
  },
  check: checkRegistration,
};
