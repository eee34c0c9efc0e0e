import type { Place, TextFile } from "../contract/front-end.ts";
import { positionsIn } from "../json/range.ts";

/** `# agent-card-lint-ignore media-type: the gateway maps it`. Without a reason it suppresses nothing. */
const DIRECTIVE = /agent-card-lint-ignore[ \t]+([\w ,-]+):[ \t]*[^\s*]/;

type Suppresses = (rule: string, offset: number) => boolean;

function readDirectives({ text, comments = [] }: TextFile): Suppresses {
  const positionOf = positionsIn(text);
  const suppressed = new Set<string>();
  for (const range of comments) {
    const rules = DIRECTIVE.exec(text.slice(...range))?.[1]?.split(",") ?? [];
    if (rules.length === 0) continue;
    const { line, column, endLine } = positionOf(range);
    const isAlone = text.slice(range[0] - column + 1, range[0]).trim() === "";
    for (const rule of rules) {
      for (const number of isAlone ? [line, endLine + 1] : [line]) suppressed.add(`${rule.trim()} ${number}`);
    }
  }
  return (rule, offset) => suppressed.has(`${rule} ${positionOf([offset, offset]).line}`);
}

const directives = new WeakMap<TextFile, Suppresses>();

/** Whether a comment on a finding's line, or alone on the line above, suppresses its rule. */
export function isSuppressedByComment(rule: string, { file, range: [start] }: Place): boolean {
  const suppresses = directives.get(file) ?? readDirectives(file);
  directives.set(file, suppresses);
  return suppresses(rule, start);
}
