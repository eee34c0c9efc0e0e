import type { IgnoreEntry } from "../contract/config.ts";
import type { IgnoreLookup } from "../contract/settings.ts";
import type { Located } from "../json/located.ts";
import { matchGlobs } from "./card-paths.ts";

function matchesSegment(segment: string, step: Located | undefined): boolean {
  if (!step) return false;
  const isSkill = step.parent?.name.toLowerCase() === "skills" && typeof step.key === "number";
  return segment === "*" || segment === step.name || (isSkill && step.member("id")?.value === segment);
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
  return (rule, path, at) =>
    compiled
      .filter(({ entry, matchesFile }) => entry.rule === rule && (!matchesFile || (path && matchesFile(path))))
      .filter(({ segments }) => segments.every((segment, depth) => matchesSegment(segment, at?.trail[depth])))
      .map(({ entry }) => entry);
}

/** One line for an entry that suppressed nothing in a run over every card. */
export function describeUnusedIgnore({ rule, files, pointer }: IgnoreEntry): string {
  const where = [pointer && ` at ${pointer}`, files && ` in ${files.join(", ")}`].filter(Boolean).join("");
  return `The ignore entry for ${rule}${where} matched nothing. Remove it, or correct it.`;
}
