import type { JsonObject } from "../json/value.ts";

export const CONFIG_FILE_NAME = "agent-card-lint.json";

export type Level = "off" | "warn" | "warning" | "error";

export interface IgnoreEntry {
  rule: string;
  /** Globs. Without them the entry applies to every file. */
  files?: string[];
  /** A JSON pointer, in which `*` is any key or index and a skill may be named by its id. It covers all below it, and may end in a missing field. */
  pointer?: string;
  reason: string;
}

/** The content of `agent-card-lint.json`. Paths and globs are relative to that file. */
export interface Config {
  $schema?: string;
  extends?: "recommended" | "all";
  files?: string[];
  exclude?: string[];
  /** By default `content`, or `names` where `files` is set. */
  search?: "names" | "content";
  target?: "1.0" | "dual" | "0.3";
  migrateTo?: string;
  clients?: string[];
  /** The path of a JSON Web Key Set, or the set itself. */
  jwks?: string | JsonObject;
  /** Keys that `no-unknown-fields` accepts, in any object of a card. */
  ownFields?: string[];
  rules?: Record<string, Level>;
  ignore?: IgnoreEntry[];
}
