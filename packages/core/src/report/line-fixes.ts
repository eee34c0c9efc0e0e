import type { Analysis } from "../contract/analysis.ts";
import type { CardFile } from "../contract/card-file.ts";
import type { Settings } from "../contract/settings.ts";
import { applyTextEdits } from "../edit/text-edits.ts";
import { analyse } from "../engine/analyse.ts";
import { applyFixes } from "../engine/apply-fixes.ts";

/** A replacement of whole lines, numbered from 1 as git numbers them. It holds each of its fixes whole. */
export interface LineFix {
  line: number;
  endLine: number;
  /** With line ends. */
  text: string;
  rules: Set<string>;
}

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

/** Applies one pass of fixes to blocks that cover the text. The blocks that a fix spans become one. */
function applyPass(blocks: readonly LineFix[], { findings, fixes, bom }: Analysis): LineFix[] {
  // Of two fixes at one place, that of the first finding is applied.
  const pending = [...findings.flatMap(({ rule, fix }) => (fix ? [{ rule, edit: fix }] : [])), ...fixes]
    .map(({ rule, edit }) => ({ rule, ...edit }))
    .sort((a, b) => a.range[0] - b.range[0])
    .reverse();
  const joined: { block: LineFix; start: number; fixes: typeof pending }[] = [];
  let offset = -bom.length;
  let reach = -Infinity;
  for (const block of blocks) {
    let group = joined.at(-1);
    if (group && reach >= offset) {
      group.block.endLine = block.endLine;
      group.block.text += block.text;
      for (const rule of block.rules) group.block.rules.add(rule);
    } else {
      group = { block, start: offset, fixes: [] };
      joined.push(group);
    }
    offset += block.text.length;
    for (let fix = pending.at(-1); fix && fix.range[0] < offset; fix = pending.at(-1)) {
      pending.pop();
      group.fixes.push({ ...fix, range: [fix.range[0] - group.start, fix.range[1] - group.start] });
      group.block.rules.add(fix.rule);
      reach = Math.max(reach, fix.range[1]);
    }
  }
  return joined.map(({ block, fixes }) => ({ ...block, text: applyTextEdits(block.text, fixes) }));
}

/** Drops the unchanged lines at both ends, which could reach outside a pull request's diff. One line always stays. */
function trimmed({ line, endLine, text, rules }: LineFix, original: readonly string[]): LineFix {
  const lines = linesOf(text);
  let [first, last] = [0, lines.length - 1];
  for (; line < endLine && first <= last && original[line - 1] === lines[first]; line++) first++;
  for (; line < endLine && first <= last && original[endLine - 1] === lines[last]; endLine--) last--;
  return { line, endLine, text: lines.slice(first, last + 1).join(""), rules };
}

/** What `applyFixes` does to a text, in parts that can be accepted one by one. */
export function lineFixes(text: string, settings: Settings, file: CardFile): LineFix[] {
  const { output = text } = applyFixes(text, settings, file);
  const original = linesOf(text);
  let blocks = original.map((text, index) => ({ line: index + 1, endLine: index + 1, text, rules: new Set<string>() }));
  for (let current = text; current !== output; current = blocks.map((block) => block.text).join("")) {
    const analysis = analyse(current, settings, file);
    if (analysis.fixes.length === 0) throw new Error("The fixes by line differ from the fixes.");
    blocks = applyPass(blocks, analysis);
  }
  return blocks.filter(({ rules }) => rules.size > 0).map((block) => trimmed(block, original));
}

export function applyLineFixes(text: string, fixes: readonly LineFix[]): string {
  const lines = linesOf(text);
  for (const fix of fixes) lines.fill("", fix.line, fix.endLine)[fix.line - 1] = fix.text;
  return lines.join("");
}
