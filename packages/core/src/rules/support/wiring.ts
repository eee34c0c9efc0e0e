// What the rules that hold a card against its server's code have in common.
import type { Place } from "../../contract/place.ts";
import type { Routing } from "../../contract/wiring.ts";
import { positionsIn } from "../../json/range.ts";
import type { Card } from "../../model/card.ts";
import type { AgentInterface } from "../../model/interfaces.ts";
import type { UrlField } from "../../model/urls.ts";
import { hasUnknown } from "../../text/partly-known.ts";

/** `server.py:24`, or `line 24` for code that has no path. */
export function lineOf({ file, range }: Place): string {
  const { line } = positionsIn(file.text.slice(0, range[0]))([range[0], range[0]]);
  return `${file.path === undefined ? "line " : `${file.path}:`}${String(line)}`;
}

/** The interfaces of both layouts, each with its URL. */
export function interfacesWithUrls(card: Card): (AgentInterface & { field: UrlField | undefined })[] {
  const fields = new Map(card.urls.map((field) => [field.node.pointer, field]));
  return [...card.interfaces, ...card.oldInterfaces].map((one) => ({
    ...one,
    field: fields.get(one.url?.pointer ?? ""),
  }));
}

/** Express ignores case. */
export const isAtOrUnder = (path: string, base: string): boolean =>
  `${path}/`.toLowerCase().startsWith(`${base.replace(/\/$/, "")}/`.toLowerCase());

/** An unknown port before a written path, as in `http://localhost:{port}/a2a`, is taken for a port alone. */
export function writtenPathOf({ text, ranges, address }: UrlField): string | undefined {
  const path = ranges?.path && ranges.scheme ? text.slice(...ranges.path) : address?.path;
  return path === undefined || hasUnknown(path) ? undefined : path || "/";
}

/** Whether code other than the SDK's may answer at or under a path. Any may, where the path is not known. */
export const mayBeOtherRoute = ({ otherPaths }: Routing, path: string | undefined): boolean =>
  otherPaths.some((other) => path === undefined || isAtOrUnder(path, other));
