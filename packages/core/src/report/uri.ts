const encodeSegment = (segment: string): string =>
  encodeURIComponent(segment).replace(/[()]/g, (bracket) => (bracket === "(" ? "%28" : "%29"));

/** A path with forward slashes as the path of a URI, which can also stand in a Markdown link. */
export const encodePath = (path: string): string => path.split("/").map(encodeSegment).join("/");
