import { parse, parseExpression, type ParseError, type ParserOptions, type ParserPlugin } from "@babel/parser";
import type * as t from "@babel/types";
import type { TextFile } from "../../../contract/place.ts";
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

export type ParsedScript = { root: t.Node } | { syntaxError: Range };

function errorAt(text: string, error: unknown): ParsedScript {
  // Code that is nested too deeply overflows the parser's stack, and that error has no position.
  const position = error instanceof SyntaxError && "pos" in error && typeof error.pos === "number" ? error.pos : 0;
  return { syntaxError: [position, Math.min(position + 1, text.length)] };
}

/** Parses a file in the dialect that the path's extension names, and notes its comments. JSON gives an expression. */
export function parseFile(file: TextFile, path: string): ParsedScript {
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

/** Parses one statement of TypeScript as if it stood at an offset of a file. */
export function parseStatementAt(code: string, startIndex: number): t.Statement | undefined {
  try {
    return parse(code, { ...optionsFor(".ts"), startIndex: Math.max(startIndex, 0) }).program.body[0];
  } catch {
    return undefined;
  }
}

/** The name that an identifier, a string or a member's key spells out. */
export function nameOf(node: t.Node | null | undefined): string | undefined {
  if (node?.type === "Identifier") return node.name;
  if (node?.type === "PrivateName") return `#${node.id.name}`;
  return node?.type === "StringLiteral" || node?.type === "NumericLiteral" ? String(node.value) : undefined;
}

const isNode = (value: unknown): value is t.Node =>
  typeof value === "object" &&
  value !== null &&
  "type" in value &&
  "start" in value &&
  !String(value.type).startsWith("Comment");

export const childrenOf = (node: t.Node): t.Node[] => Object.values(node).flat().filter(isNode);

/** Babel gives a comment to the outermost node after it. This hands it on to the value that it describes. */
export function withComments<Described extends t.Node>(node: Described, { leadingComments }: t.Node): Described {
  if (leadingComments) node.leadingComments ??= leadingComments;
  return node;
}
