import { parse, parseExpression, type ParseError, type ParserOptions, type ParserPlugin } from "@babel/parser";
import type * as t from "@babel/types";
import type { TextFile } from "../../../contract/front-end.ts";
import type { Range } from "../../../json/range.ts";

export const spanOf = ({ start, end }: t.Node | t.Comment): Range => [start ?? 0, end ?? 0];

export const isTypeScript = (path: string): boolean => /\.(?:[cm]?ts|tsx)$/i.test(path);

function pluginsFor(path: string): ParserPlugin[] {
  // In a .ts file, `<T>x` is a cast and no element.
  if (/\.[cm]?ts$/i.test(path)) return ["typescript"];
  return ["jsx", isTypeScript(path) ? "typescript" : "flow"];
}

const optionsFor = (path: string): ParserOptions => ({
  sourceType: "unambiguous",
  plugins: [...pluginsFor(path), "decorators-legacy", "decoratorAutoAccessors", "deprecatedImportAssert"],
  errorRecovery: true,
  createParenthesizedExpressions: true,
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowUndeclaredExports: true,
});

/**
 * The errors that Babel recovers from by guessing what was meant. The others, such as a name that is declared twice,
 * leave the tree sound, and whether they count depends on the compiler's settings.
 */
const GUESSES = /^(?:Missing|Unterminated|UnexpectedToken|Invalid(?:Lhs|CoverInit|EscapeSequence|Digit|CodePoint))/;

export type Parsed = { root: t.Node } | { syntaxError: Range };

function errorAt(text: string, error: unknown): Parsed {
  // Code that is nested too deeply overflows the parser's stack, and that error has no position.
  const position = error instanceof SyntaxError && "pos" in error && typeof error.pos === "number" ? error.pos : 0;
  return { syntaxError: [position, Math.min(position + 1, text.length)] };
}

/** Parses a file in the dialect that the path's extension names, and notes its comments. JSON gives an expression. */
export function parseFile(file: TextFile, path: string): Parsed {
  try {
    if (path.endsWith(".json")) return { root: parseExpression(file.text) };
    const { program, comments, errors } = parse(file.text, optionsFor(path));
    const guess = errors?.find(({ reasonCode }: ParseError) => GUESSES.test(reasonCode));
    if (guess) return errorAt(file.text, guess);
    file.comments = comments?.map(spanOf) ?? [];
    return { root: program };
  } catch (error) {
    return errorAt(file.text, error);
  }
}
