import { searchable, sourceRangesIn } from "../json/unescaped.ts";
import { hasNamedValue } from "./names.ts";
import { findByPattern } from "./patterns.ts";
import type { Secret } from "./secret.ts";
import { findByStructure } from "./structure.ts";

/** Two patterns can match one secret, such as a GitHub token in a query. Only the first, more specific one is reported. */
function demoteRepeats(secrets: Secret[], length: number): Secret[] {
  const isClassified = new Uint8Array(length);
  return secrets.map((secret) => {
    const isRepeat = isClassified.subarray(...secret.range).includes(1);
    isClassified.fill(1, ...secret.range);
    return isRepeat ? { ...secret, verdict: "doubtful" } : secret;
  });
}

/**
 * The secrets in a file, in order of position. It reads the text and not the parsed value, because a report shows
 * the text: that may be no valid JSON, and holds the duplicate keys that parsing drops.
 */
export function findSecrets(source: string): Secret[] {
  const text = searchable(source);
  const secrets = hasNamedValue(text) ? findByPattern(text).concat(findByStructure(text)) : findByPattern(text, false);
  if (secrets.length === 0) return secrets;
  const inSource = sourceRangesIn(source);
  return demoteRepeats(secrets, text.length)
    .map((secret) => ({ ...secret, range: inSource(secret.range) }))
    .sort((a, b) => a.range[0] - b.range[0]);
}
