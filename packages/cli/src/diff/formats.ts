import { printableJson, printableLine } from "@agent-card-lint/core";
import {
  comparisonsMarkdown,
  describeBump,
  describeComparisons,
  noteworthy,
  summariseComparisons,
  type FileComparison,
} from "@agent-card-lint/core/compare";
import type { Colours } from "../terminal.ts";

function formatFile(file: FileComparison, { bold, dim, red, yellow, green }: Colours): string {
  const { path, oldPath, changes, notCompared, card } = file;
  const paint = { breaking: red, risky: yellow, compatible: green };
  const name = card ? `${path}:${card.line}` : path;
  const lines = [bold(printableLine(oldPath === undefined ? name : `${oldPath} → ${name}`))];
  if (notCompared !== undefined) lines.push(`  ${red("not compared")}`, `    ${printableLine(notCompared)}`);
  for (const { level, id, pointer, message } of changes) {
    const place = pointer === "" ? "" : `  ${dim(printableLine(pointer))}`;
    lines.push(`  ${paint[level](level)}  ${id}${place}`, `    ${message}`);
  }
  const bump = describeBump(file);
  if (bump !== undefined) lines.push(`  ${bump}`);
  return `${lines.join("\n")}\n\n`;
}

function formatPretty(files: FileComparison[], colours: Colours): string {
  const sections = noteworthy(files).map((file) => formatFile(file, colours));
  return `${sections.join("")}${colours.bold(describeComparisons(files))}\n`;
}

export const FORMAT_NAMES = ["pretty", "json", "markdown"] as const;

export const FORMATS: Record<(typeof FORMAT_NAMES)[number], (files: FileComparison[], colours: Colours) => string> = {
  pretty: formatPretty,
  json: (files) => `${printableJson({ files, summary: summariseComparisons(files) })}\n`,
  markdown: comparisonsMarkdown,
};
