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

/** As https://mimesniff.spec.whatwg.org/#parsing-a-mime-type, where no parameter can make a media type invalid. */
const ESSENCE = /^[\t\n\r ]*([\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+)[\t\n\r ]*(?:;|$)/;

/** The `type/subtype` of a media type, in lower case and without parameters. Wildcards count as names. */
export function mediaTypeEssence(text: string): string | undefined {
  const essence = ESSENCE.exec(text)?.[1]?.toLowerCase();
  return essence?.startsWith("*/") && essence !== "*/*" ? undefined : essence;
}

export const isValidMode = (mode: string): boolean => mediaTypeEssence(mode) !== undefined && mode === mode.trim();
