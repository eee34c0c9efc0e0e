import { MIMEType } from "node:util";

/** Words that people write for a mode, and that can mean only one media type. */
export const CERTAIN_MEDIA_TYPES = new Map([
  ["text", "text/plain"],
  ["json", "application/json"],
]);

/** Words that probably mean one. */
export const LIKELY_MEDIA_TYPES = new Map([
  ["data", "application/json"],
  ["file", "application/octet-stream"],
  ["image", "image/*"],
  ["audio", "audio/*"],
  ["video", "video/*"],
  ["markdown", "text/markdown"],
  ["html", "text/html"],
  ["csv", "text/csv"],
  ["pdf", "application/pdf"],
  ["xml", "application/xml"],
  ["*", "*/*"],
]);

const PLAIN = /^[a-z]+\/[a-z0-9.+-]+$/;

/** The `type/subtype` of a media type, in lower case and without parameters. Wildcards count as names. */
export function mediaTypeEssence(text: string): string | undefined {
  if (PLAIN.test(text)) return text;
  // Most faulty modes are a bare word, and an exception is slow.
  if (!text.includes("/")) return undefined;
  try {
    const { type, subtype, essence } = new MIMEType(text);
    return type === "*" && subtype !== "*" ? undefined : essence;
  } catch {
    return undefined;
  }
}

export const isValidMode = (mode: string): boolean => mediaTypeEssence(mode) !== undefined && mode === mode.trim();
