import { posix, win32 } from "node:path";
import { UserError } from "@agent-card-lint/core";
import { ancestorsOf, type GitTree } from "@agent-card-lint/core/node";
import type { Snapshot } from "./snapshot.ts";

const MOST_LINKS = 8;

/** Whether a normalised path is absolute on any system, or climbs out of where it starts. */
export const leadsOutside = (path: string): boolean => win32.isAbsolute(path) || /^\.\.(?:\/|$)/.test(path);

export const outsideError = (path: string): UserError =>
  new UserError(`Cannot read ${path}: it leads outside the repository.`);

/** A path as a person wrote it, with either kind of slash, as a path from the repository's root. */
export function resolveInside(folder: string, written: string): string {
  const path = posix.join(folder, written.replaceAll("\\", "/")).replace(/\/$/, "");
  if (win32.isAbsolute(written) || leadsOutside(path)) throw outsideError(written);
  return path;
}

export const isUnder = (folder: string, path: string): boolean => folder === "." || path.startsWith(`${folder}/`);

/** As `posix.relative`, which would ask for the working directory. */
export function relativeTo(folder: string, path: string): string {
  if (folder === ".") return path;
  return isUnder(folder, path) ? path.slice(folder.length + 1) : posix.relative(`/${folder}`, `/${path}`);
}

export interface Route {
  /** The links on the way, linked folders included. A change to any of them changes what the path holds. */
  links: string[];
  /** Where the content is. For links that loop or leave the repository it is the path itself, whose reading fails. */
  realPath: string;
}

/** Follows a path part by part, as the operating system does. */
export async function routeOf(snapshot: Pick<Snapshot, "readLink">, path: string): Promise<Route> {
  const links: string[] = [];
  const parts = path.split("/");
  let realPath = ".";
  for (let part = parts.shift(); part !== undefined; part = parts.shift()) {
    const step = posix.join(realPath, part);
    if (leadsOutside(step)) return { links, realPath: path };
    const target = await snapshot.readLink(step);
    if (target === undefined) realPath = step;
    else if (links.push(step) > MOST_LINKS || win32.isAbsolute(target)) return { links, realPath: path };
    else parts.unshift(...target.split("/"));
  }
  return { links, realPath };
}

/** Those of the touched paths that a route depends on. A folder on the way is touched only if it is a submodule. */
export const touchedOn = ({ links, realPath }: Route, touched: ReadonlySet<string>): string[] =>
  [...new Set([...links, realPath].flatMap(ancestorsOf))].filter((step) => touched.has(step));

/** The submodule that holds a path. */
export const submoduleOf = (tree: GitTree, path: string): string | undefined =>
  ancestorsOf(path).find((folder) => tree.get(folder)?.kind === "submodule");
