import { Remote } from "@agent-card-lint/remote";

export const PROBE_FLAGS = {
  probe: { type: "boolean", default: false },
  "allow-origin": { type: "string", multiple: true },
} as const;

export interface RemoteFlags {
  header?: string[];
  probe?: boolean;
  "allow-origin"?: string[];
}

export const remoteFor = ({ header, probe, "allow-origin": origins }: RemoteFlags): Remote =>
  new Remote({ headers: header, probe, origins }, { headers: "--header", probe: "--probe", origins: "--allow-origin" });
