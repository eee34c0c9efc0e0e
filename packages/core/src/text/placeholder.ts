const TEMPLATES = [
  /\$\{[^{}]{1,80}\}/,
  /\{\{[^{}]{1,80}\}\}/,
  /\$\([A-Z][A-Z0-9_]{0,60}\)/,
  /^\$[A-Z][A-Z0-9]{0,30}_[A-Z0-9_]{1,60}$/,
  /__[A-Z][A-Z0-9_]{1,60}__/,
  /<(?:your|my|insert|replace|enter)[-_ ][^<>]{1,60}>/i,
  /^<[\w .-]{1,60}>$/,
  /\b(?:YOUR[-_][A-Z][A-Z_-]{0,60}|REPLACE[-_]?ME\b|CHANGE[-_]?ME\b)/,
  /\b(?:REPLACE[-_](?:WITH|THIS|AFTER)|INSERT[-_]YOUR)(?![A-Z])[A-Z0-9_-]{0,60}/,
  /\b[A-Z][A-Z_]{1,60}_HERE\b/,
  /<%[^<>]{1,80}%>|\{%[^{}]{1,80}%\}/,
  /^@[A-Za-z][\w.]{1,60}@$/,
  /^(?:v?\$VERSION|%[A-Z][A-Z_]{2,60}%)$/,
];

/** Brackets and shell variables that may be part of a name, but never of a host. */
const URL_TEMPLATES = [
  /<[\w .:-]{1,60}>/,
  /\{[\w.-]{1,60}\}/,
  /\[(?:your|my)[-_ ][\w .-]{1,60}\]/i,
  /(?<=^|\/\/|:)\$[A-Za-z_]\w{1,60}(?=[/:.]|$)/,
  /(?<=[./-])\$[A-Z][A-Z0-9_]{2,60}(?=[/:.]|$)/,
  /(?<=^|\/\/|:)%[A-Z][A-Z_]{2,60}%/,
  /(?<=^|\/\/)replace[-_]with[-_][\w-]{1,60}/,
];

const firstMatch = (patterns: RegExp[], text: string) =>
  patterns.find((pattern) => pattern.test(text))?.exec(text)?.[0];

/** The part of a name or version that a template or a person should have filled in. */
export function placeholderIn(text: string): string | undefined {
  return /[$<{_%@]|ME\b|YOUR-|REPLACE-/.test(text) ? firstMatch(TEMPLATES, text) : undefined;
}

/** A value that is nothing but a blank to fill in, such as `REPLACE_WITH_SKILL_ID`. */
export const blankIn = (text: string): string | undefined => (/^REPLACE_WITH_[A-Z\d_]+$/.test(text) ? text : undefined);

/** The same as `placeholderIn`, for a URL. A `data:` URL is content, and may hold any brackets. */
export function placeholderInUrl(url: string): string | undefined {
  if (url.startsWith("data:")) return undefined;
  // A link into an API reference names a path in its fragment: `#/paths/~1tides~1{id}`.
  return (
    placeholderIn(url) ??
    (/[$<{%[]|replace/.test(url) ? firstMatch(URL_TEMPLATES, url.replace(/#[^{].*/, "")) : undefined)
  );
}
