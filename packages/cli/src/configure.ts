import { resolve } from "node:path";
import { checkConfig, type Config, type Settings } from "@agent-card-lint/core";
import { loadProject, loadSettings, type Project } from "@agent-card-lint/core/node";

/** The flags that choose or override the config. */
export const CONFIG_FLAGS = {
  config: { type: "string" },
  search: { type: "string" },
  target: { type: "string" },
  "migrate-to": { type: "string" },
  client: { type: "string", multiple: true },
  jwks: { type: "string" },
} as const;

interface ConfigValues {
  config?: string;
  search?: string;
  target?: string;
  "migrate-to"?: string;
  client?: string[];
  jwks?: string;
}

const override = (flag: string, key: keyof Config, value: string | string[] | undefined): Config =>
  value === undefined ? {} : checkConfig({ [key]: value }, flag);

/** Loads the config file, and lays the flags over it. */
export function configure(values: ConfigValues): { project: Project; settings: Settings } {
  const { folder, config } = loadProject(process.cwd(), values.config);
  const project = {
    folder,
    config: {
      ...config,
      ...override("--search", "search", values.search),
      ...override("--target", "target", values.target),
      ...override("--migrate-to", "migrateTo", values["migrate-to"]),
      ...override(
        "--client",
        "clients",
        values.client?.flatMap((names) => names.split(",")),
      ),
      ...override("--jwks", "jwks", values.jwks && resolve(values.jwks)),
    },
  };
  return { project, settings: loadSettings(project) };
}
