import type { SpawnSyncOptions, SpawnSyncReturns } from "node:child_process";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";

/** Whether a folder is the root of a repository's working tree. */
export const isCheckout = (folder: string): boolean => existsSync(join(folder, ".git"));

/** Runs git in a folder, which is given as an absolute path. It never throws: the caller says what a failure means. */
export function runGit(
  folder: string,
  args: string[],
  options: Pick<SpawnSyncOptions, "input" | "maxBuffer"> = {},
): SpawnSyncReturns<Buffer> {
  // Loaded here, because it brings in the network modules and few runs need it.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // The repository's config could name a program to run as `core.fsmonitor`.
  return spawnSync("git", ["-C", folder, "-c", "core.fsmonitor=false", ...args], {
    // Windows looks for a program in the working directory first, so that must not be the checkout.
    cwd: dirname(process.execPath),
    maxBuffer: Infinity,
    ...options,
  });
}
