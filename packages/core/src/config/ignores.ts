import type { IgnoreEntry } from "../contract/config.ts";
import type { IgnoreLookup } from "../contract/rule-settings.ts";
import type { Located } from "../json/located.ts";
import { fold } from "../text/words.ts";
import { matchGlobs } from "./card-paths.ts";

function matchesSegment(segment: string, step: Located | undefined): boolean {
  if (!step) return false;
  const isSkill = step.parent?.name.toLowerCase() === "skills" && typeof step.key === "number";
  return segment === "*" || segment === step.name || (isSkill && step.member("id")?.value === segment);
}

/**
 * A pointer covers its value and all below. It can also end in the name of a field that the value lacks, which `*`
 * never stands for: `/skills/0/tags` covers the missing `tags` of that skill, and no other missing field.
 */
function matchesPointer(segments: string[], at: Located | undefined, missing: string | undefined): boolean {
  if (segments.length === 0) return true;
  const trail = at?.trail ?? [];
  const namesMissing =
    missing !== undefined && segments.length === trail.length + 1 && fold(segments.at(-1) ?? "") === fold(missing);
  return (namesMissing ? segments.slice(0, -1) : segments).every((segment, depth) =>
    matchesSegment(segment, trail[depth]),
  );
}

export function compileIgnores(entries: readonly IgnoreEntry[]): IgnoreLookup {
  const compiled = entries.map((entry) => ({
    entry,
    matchesFile: entry.files && matchGlobs(entry.files, true),
    segments: (entry.pointer ?? "")
      .split("/")
      .slice(1)
      .map((segment) => segment.replaceAll("~1", "/").replaceAll("~0", "~")),
  }));
  return (rule, path, at, missing) =>
    compiled
      .filter(({ entry, matchesFile }) => entry.rule === rule && (!matchesFile || (path && matchesFile(path))))
      .filter(({ segments }) => matchesPointer(segments, at, missing))
      .map(({ entry }) => entry);
}

/** One line for an entry that suppressed nothing in a run over every card. */
export function describeUnusedIgnore({ rule, files, pointer }: IgnoreEntry): string {
  const where = [pointer && ` at ${pointer}`, files && ` in ${files.join(", ")}`].filter(Boolean).join("");
  return `The ignore entry for ${rule}${where} matched nothing. Remove it, or correct it.`;
}
