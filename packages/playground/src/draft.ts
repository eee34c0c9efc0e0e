import type { Config } from "@agent-card-lint/core";

/** All that the results depend on, and that a link carries. */
export interface Draft {
  text: string;
  /** Chooses the language, as a file's name does for the CLI. */
  extension: string;
  target: Config["target"];
}

const TARGETS = ["1.0", "dual", "0.3"] as const;

export const parseTarget = (text: string | null): Draft["target"] => TARGETS.find((target) => target === text);
