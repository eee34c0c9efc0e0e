import { readdirSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { UserError } from "@agent-card-lint/core";
import { ancestorsOf, isCheckout, pathFrom } from "@agent-card-lint/core/node";
import { leadsOutside } from "./paths.ts";

export interface RunnerWorkspace {
  /** The real path of the repository's root, or else of the workspace. */
  root: string;
  /** The working directory, from the root. */
  folder: string;
  isCheckout: boolean;
  isEmpty: boolean;
}

export const workspacePath = (): string => realpathSync.native(process.env.GITHUB_WORKSPACE ?? ".");

/** Finds the checkout that holds the working directory. It need not be at the workspace's root, or exist at all. */
export function inspectWorkspace(workingDirectory: string): RunnerWorkspace {
  const workspace = workspacePath();
  const start = resolve(workspace, workingDirectory.replaceAll("\\", "/"));
  const isInside = (folder: string) => !leadsOutside(pathFrom(workspace, folder));
  if (!isInside(start)) throw new UserError(`The working directory ${workingDirectory} is outside the workspace.`);
  const checkout = ancestorsOf(start).filter(isInside).find(isCheckout);
  const root = checkout ?? workspace;
  if (!isInside(realpathSync.native(root))) throw new UserError(`${workingDirectory} leads outside the workspace.`);
  return {
    root: realpathSync.native(root),
    folder: pathFrom(root, start) || ".",
    isCheckout: checkout !== undefined,
    isEmpty: readdirSync(root).length === 0,
  };
}
