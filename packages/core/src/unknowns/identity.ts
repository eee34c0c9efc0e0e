import type { Unknowns } from "../contract/front-end.ts";
import type { Located } from "../json/located.ts";
import { joinParts } from "./string-parts.ts";

const TOKEN = /"(?:[^"\\]|\\.)*"|'((?:[^"'\\]|\\.)*)'|(?<=\w)( )(?=\w)|,(?= ?[)\]}])| /g;

/** Code on one line, without what a formatter may change: `f( 'a', )` is `f("a")`. */
function normalExpression(code: string): string {
  return code.replace(TOKEN, (token, singleQuoted: string | undefined, betweenWords: string | undefined) => {
    if (singleQuoted !== undefined) return `"${singleQuoted}"`;
    return token.startsWith('"') ? token : (betweenWords ?? "");
  });
}

/**
 * Equal for unknown values with the same code and the same written parts, which may come from constants elsewhere.
 * None for a known value. It may hold secrets, so it is never shown.
 */
export function identityOfUnknown(unknowns: Unknowns | undefined, at: Located): string | undefined {
  const expression = unknowns?.unmaskedAt?.(at) ?? unknowns?.expressionAt(at);
  if (!unknowns || expression === undefined) return undefined;
  const strings = [unknowns.partsAt(at) ?? [], ...unknowns.alternativesAt(at)];
  return JSON.stringify([
    normalExpression(expression),
    ...new Set(strings.map((parts) => joinParts(parts)).filter(Boolean)),
  ]);
}
