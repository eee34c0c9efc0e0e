import { resolve } from "node:path";
import { UserError } from "@agent-card-lint/core";
import type { Project } from "@agent-card-lint/core/node";
import { fileInput, findInputs, urlInput, type FoundInputs, type Input } from "@agent-card-lint/library/run";
import { isUrl, readUpToLimit } from "@agent-card-lint/remote";
import { remoteFor, type RemoteFlags } from "./remote.ts";
import { printProblem } from "./terminal.ts";

export const HEADER_FLAG = { header: { type: "string", multiple: true } } as const;

export const STDIN = "-";

const STANDARD_INPUT: Input = { name: "<stdin>", file: {}, read: () => readUpToLimit(process.stdin) };

/** Refuses a `--header` that no request would carry. */
export function checkHeaders(names: string[], flags: RemoteFlags): void {
  if (flags.header && !flags.probe && !names.some(isUrl)) throw new UserError("--header is for URLs and --probe.");
}

/** One file, URL or `-`. */
export function resolveInput(name: string, project: Project, flags: RemoteFlags): Input {
  const remote = remoteFor(flags);
  if (name === STDIN) return STANDARD_INPUT;
  return isUrl(name) ? urlInput(name, project, remote, printProblem) : fileInput(resolve(name), project, false);
}

/** Turns the names on the command line into inputs. */
export async function resolveInputs(
  names: string[],
  project: Project,
  flags: RemoteFlags & { fix?: boolean; "dry-run"?: boolean },
): Promise<FoundInputs> {
  checkHeaders(names, flags);
  if (names.some(isUrl) && flags.fix && !flags["dry-run"]) {
    throw new UserError("--fix cannot write to a URL. Fix the card's source, or add --dry-run to see the changes.");
  }
  return findInputs(names, project, remoteFor(flags), printProblem, new Map([[STDIN, STANDARD_INPUT]]));
}
