import { resolve } from "node:path";
import { checkConfig, jsonReportOf, supplyWasm, UserError, type FileReport } from "@agent-card-lint/core";
import { loadProject, loadSettings, shippedWasm, type Project } from "@agent-card-lint/core/node";
import { Remote } from "@agent-card-lint/remote";
import { findInputs, LintRun } from "./run/index.ts";
import type { Config, JsonReport } from "./types.ts";

/** The keys of `agent-card-lint.json`, each of which replaces that file's own, and the CLI's flags for URLs. */
export interface LintFilesOptions extends Config {
  /** The config file to use, in place of the nearest one at or above the working directory. */
  config?: string;
  /** Sent when a URL is fetched or probed. */
  headers?: Record<string, string>;
  /** Asks the running agent whether its card is true. */
  probe?: boolean;
  /** What a probe may call, besides the origin of a served card. */
  allowOrigins?: readonly string[];
}

const OPTION_NAMES = { headers: "options.headers", probe: "options.probe", origins: "options.allowOrigins" };

function projectWith(configPath: string | undefined, keys: Config): Project {
  const { folder, config } = loadProject(process.cwd(), configPath);
  const given = Object.entries<unknown>({ ...keys }).filter(([, value]) => value !== undefined);
  const overrides = checkConfig(Object.fromEntries(given), "options");
  if (typeof overrides.jwks === "string") overrides.jwks = resolve(overrides.jwks);
  return { folder, config: { ...config, ...overrides } };
}

/**
 * Gives what `--json` prints for some files, folders, globs and URLs; with none, for the working directory.
 * Rejects where the CLI would exit with 2, so that a card that could not be checked never passes for a clean one.
 */
export async function lintFiles(
  paths: string | readonly string[] = [],
  { config, headers = {}, probe, allowOrigins, ...keys }: LintFilesOptions = {},
): Promise<JsonReport> {
  const names = [paths].flat();
  // A variable that is not set would stand for the working directory.
  if (names.includes("")) throw new UserError("A path is empty.");
  supplyWasm(shippedWasm);
  const project = projectWith(config, keys);
  const settings = loadSettings(project);
  const headerLines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  const remote = new Remote({ headers: headerLines, probe, origins: allowOrigins }, OPTION_NAMES);
  const { inputs, search, isWholeProject } = await findInputs(names, project, remote, (caveat) => {
    process.emitWarning(caveat);
  });

  const reports: FileReport[] = [];
  const run = new LintRun(settings, remote, (report) => reports.push(report));
  for (const input of inputs) await run.add(input);
  const { failures, unusedIgnores } = run.finish(search.failures, isWholeProject);
  if (failures.length > 0) throw new UserError(failures.join("\n"));
  return jsonReportOf(reports, run.tally.summary, unusedIgnores);
}
