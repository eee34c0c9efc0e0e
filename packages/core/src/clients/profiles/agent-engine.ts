import { UNKNOWN_IF_MALFORMED } from "../parser.ts";
import { EXACTLY_V1 } from "../picker.ts";
import type { Profile, ProfileContext } from "../profile.ts";
import { python } from "./python.ts";

function checkFirstInterface({ reader, candidates: [first] }: ProfileContext): void {
  if (first && first.binding.text !== "HTTP+JSON") {
    reader.record("firstNotRest", first.binding.at, `The first interface is not "HTTP+JSON"`);
  }
}

export const agentEngine: Profile = {
  name: "agent-engine",
  title: "Vertex Agent Engine",
  kind: "platform",
  source: "googleapis/python-aiplatform, `A2aAgent`",
  version: "1d042c7a",
  evidence: "read",
  remarks: "It hosts the agent, and writes its own address into the first interface",
  parser: {
    ...python.parser,
    // It takes a typed card, so what becomes of malformed JSON depends on how the author loads it.
    reactions: { ...UNKNOWN_IF_MALFORMED, badAddress: undefined, firstNotRest: "refuses" },
  },
  picker: { bindings: ["HTTP+JSON"], versions: [EXACTLY_V1] },
  check: checkFirstInterface,
};
