import type { Place, TextFile } from "./place.ts";
import { positionsIn } from "../json/range.ts";
import { memoize } from "../util/memoize.ts";

/** `# agent-card-lint-ignore media-type: the gateway maps it`. Without a reason it suppresses nothing. */
const DIRECTIVE = /agent-card-lint-ignore[ \t]+([\w ,-]+):[ \t]*[^\s*]/;

/** The rules that comments suppress on the line of an offset. */
type RulesAt = (offset: number) => readonly string[];

function readDirectives({ text, comments = [] }: TextFile): RulesAt {
  const positionOf = positionsIn(text);
  const suppressed = new Map<number, string[]>();
  for (const range of comments) {
    const rules = DIRECTIVE.exec(text.slice(...range))?.[1]?.split(",") ?? [];
    if (rules.length === 0) continue;
    const { line, column, endLine } = positionOf(range);
    const isAlone = text.slice(range[0] - column + 1, range[0]).trim() === "";
    for (const number of isAlone ? [line, endLine + 1] : [line]) {
      suppressed.set(number, [...(suppressed.get(number) ?? []), ...rules.map((rule) => rule.trim())]);
    }
  }
  return (offset) => suppressed.get(positionOf([offset, offset]).line) ?? [];
}

const directivesOf = memoize(readDirectives, new WeakMap());

/** Whether a comment on a finding's line, or alone on the line above, suppresses its rule. */
export const isSuppressedByComment = (rule: string, { file, range: [start] }: Place): boolean =>
  directivesOf(file)(start).includes(rule);

/** Whether a comment suppresses any rule there, so that a fix must not move the code to another line. */
export const hasDirectiveOnLine = ({ file, range: [start] }: Place): boolean => directivesOf(file)(start).length > 0;
