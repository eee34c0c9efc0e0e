import { UserError } from "@agent-card-lint/core";
import { parseHeaders, parseOrigins } from "@agent-card-lint/remote";
import type { ProbeOptions } from "@agent-card-lint/remote/probe";

/** These have no key in the config, which whoever can change a card can mostly change too. */
export const PROBE_FLAGS = {
  probe: { type: "boolean", default: false },
  "allow-origin": { type: "string", multiple: true },
} as const;

export interface ProbeFlags {
  probe?: boolean;
  "allow-origin"?: string[];
  header?: string[];
}

const ORIGIN_FLAG = "--allow-origin";

/** None without `--probe`. */
export function probeOptionsOf({ probe, "allow-origin": allowed = [], header }: ProbeFlags): ProbeOptions | undefined {
  if (!probe && allowed.length > 0) throw new UserError("--allow-origin says whom --probe may call. Give both.");
  if (!probe) return undefined;
  return { origins: parseOrigins(allowed, ORIGIN_FLAG), originsSource: ORIGIN_FLAG, headers: parseHeaders(header) };
}
