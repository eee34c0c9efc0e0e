import { formatPatch, FILE_HEADERS_ONLY, structuredPatch, type StructuredPatchHunk } from "diff";
import { maskSecrets } from "../secrets/conceal.ts";
import { printable } from "../text/escape.ts";

/** The search for a minimal diff is quadratic in the number of changed lines. */
const MAX_CHANGED_LINES = 2000;

function replaceEverything(before: string, after: string): StructuredPatchHunk {
  const linesWith = (sign: string, text: string) => {
    const lines = text.split("\n").map((line) => sign + line);
    return text.endsWith("\n") ? lines.slice(0, -1) : [...lines, "\\ No newline at end of file"];
  };
  const count = (text: string) => text.split("\n").length - Number(text.endsWith("\n"));
  return {
    oldStart: 1,
    oldLines: count(before),
    newStart: 1,
    newLines: count(after),
    lines: [...linesWith("-", before), ...linesWith("+", after)],
  };
}

/**
 * A unified diff in which secrets are masked, the `noted` ones too. Its lines are card text, to be escaped for wherever
 * they go.
 */
export function unifiedDiff(path: string, before: string, after: string, noted?: readonly string[]): string {
  // Masked as one text, since a fix may move a secret away from the neighbours that mark it as one.
  const masked = maskSecrets(`${before}\n${after}`, noted);
  const [oldText, newText] = [masked.slice(0, before.length), masked.slice(before.length + 1)];
  const minimal = structuredPatch("", "", oldText, newText, "", "", { context: 3, maxEditLength: MAX_CHANGED_LINES });
  return formatPatch(
    {
      oldFileName: `a/${printable(path)}`,
      newFileName: `b/${printable(path)}`,
      oldHeader: undefined,
      newHeader: undefined,
      hunks: minimal?.hunks ?? [replaceEverything(oldText, newText)],
    },
    FILE_HEADERS_ONLY,
  );
}
