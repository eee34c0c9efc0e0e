// The files that this process took input from, so that it can refuse to write a report over one.
import { statSync } from "node:fs";

const paths = new Set<string>();

export function logRead(path: string): void {
  paths.add(path);
}

/** The same for every name of one file, links included. None for a device, or a path that leads nowhere. */
function identityOf(path: string): string | undefined {
  try {
    const stats = statSync(path, { bigint: true });
    return stats.isFile() ? `${stats.dev}:${stats.ino}` : undefined;
  } catch {
    return undefined;
  }
}

/** Whether a file was read under any of its names, or is one of those that will be. */
export function isInput(path: string, upcoming: readonly string[] = []): boolean {
  const identity = identityOf(path);
  return identity !== undefined && [...upcoming, ...paths].some((other) => identityOf(other) === identity);
}
