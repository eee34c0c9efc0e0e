import { profilesNamed } from "../clients/names.ts";
import type { ClientVerdict } from "../clients/verdict.ts";
import { noteOn } from "../clients/wording.ts";
import { summariseCandidate, type InterfaceSummary } from "./interfaces.ts";

/** The interface is there unless the client fails, or the interfaces are known only at run time. */
export interface ClientSummary extends Partial<InterfaceSummary> {
  status: ClientVerdict["status"];
  /** The worst first. */
  notes: string[];
}

/** An `oldSdk` reads only the v0.3 layout. */
export function clientKindOf(name: string): "sdk" | "oldSdk" | "platform" {
  const [profile] = profilesNamed([name]);
  if (profile?.kind !== "sdk") return "platform";
  return profile.parser.layout === "0.3" ? "oldSdk" : "sdk";
}

const WORST_FIRST = ["refuses", "unknown", "callsFail", "loses", "degrades"];

export function summariseClient({ profile, status, picked, incompatibilities }: ClientVerdict): ClientSummary {
  // What a client would lose does not matter if it never gets that far.
  const relevant = incompatibilities.filter(({ reaction }) => status !== "fails" || reaction === "refuses");
  const sorted = relevant.toSorted((a, b) => WORST_FIRST.indexOf(a.reaction) - WORST_FIRST.indexOf(b.reaction));
  return {
    status,
    ...(status !== "fails" && picked && summariseCandidate(picked)),
    notes: [...new Set(sorted.map((incompatibility) => noteOn({ ...incompatibility, profile })))],
  };
}
