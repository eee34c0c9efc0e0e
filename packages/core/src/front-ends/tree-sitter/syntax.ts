import type { Parser, TreeCursor } from "web-tree-sitter";
import type { Place, TextFile } from "../../contract/place.ts";
import { contains, type Range } from "../../json/range.ts";

/** A node of a tree-sitter grammar. Its children hold no comments, and no punctuation but operators. */
export interface SyntaxNode extends Place {
  type: string;
  /** Its role in the parent, such as `left` or `body`. */
  field: string | undefined;
  children: SyntaxNode[];
}

export interface SyntaxTree {
  /** None where the parser gave up. */
  root: SyntaxNode | undefined;
  /** What the parser skipped or made up, in order of position. */
  errors: Range[];
}

/** Recovery from errors can take quadratic time. The parser reports progress every 100 operations. */
const MAX_PROGRESS_REPORTS = 100_000;

export const childIn = (node: SyntaxNode | undefined, field: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.field === field);

export const childrenIn = (node: SyntaxNode | undefined, field: string): SyntaxNode[] =>
  node?.children.filter((child) => child.field === field) ?? [];

export const childrenOfType = (node: SyntaxNode | undefined, type: string): SyntaxNode[] =>
  node?.children.filter((child) => child.type === type) ?? [];

export const argumentsOf = (call: SyntaxNode | undefined): SyntaxNode[] => childIn(call, "arguments")?.children ?? [];

/** The nodes that hold a range, from the root inwards. */
export function nodesAround(root: SyntaxNode, range: Range): SyntaxNode[] {
  const around = [root];
  for (const { children } of around) {
    const inner = children.find((child) => contains(child.range, range));
    if (inner) around.push(inner);
  }
  return around;
}

export const textOf = (node: SyntaxNode | undefined): string => (node ? node.file.text.slice(...node.range) : "");

export const firstLineOf = ({ text }: TextFile, [start, end]: Range): Range => [
  start,
  start + text.slice(start, end).search(/[\r\n]|$/),
];

/** Copies the tree out of the parser's memory, which the garbage collector does not manage. */
function copyTree(cursor: TreeCursor, file: TextFile, hasError: boolean): SyntaxTree {
  const top: SyntaxNode[] = [];
  const [errors, comments]: [Range[], Range[]] = [[], []];
  const siblings = [top];
  file.comments = comments;

  for (;;) {
    const field = cursor.currentFieldName ?? undefined;
    if (hasError && cursor.nodeIsMissing) errors.push([cursor.startIndex, cursor.endIndex]);
    if (field?.startsWith("operator") === true || cursor.nodeIsNamed) {
      const [type, range]: [string, Range] = [cursor.nodeType, [cursor.startIndex, cursor.endIndex]];
      if (type === "ERROR") errors.push(range);
      if (type.endsWith("comment")) comments.push([range[0], range[1] - Number(file.text[range[1] - 1] === "\r")]);
      else if (type !== "line_continuation") {
        const node: SyntaxNode = { type, field, file, range, children: [] };
        siblings.at(-1)?.push(node);
        if (type !== "identifier" && type !== "string_content" && cursor.gotoFirstChild()) {
          siblings.push(node.children);
          continue;
        }
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return { root: top[0], errors: hasError && errors.length === 0 ? [[0, 0]] : errors };
      siblings.pop();
    }
  }
}

/** Parses a file and sets its `comments`. `text` may differ from the file's, at the same offsets. */
export function parseSyntax(parser: Parser, file: TextFile, text = file.text): SyntaxTree {
  let reports = 0;
  // Languages end a line at a lone carriage return too, and their grammars do not.
  const tree = parser.parse(text.replace(/\r(?!\n)/g, "\n"), null, {
    progressCallback: () => ++reports > MAX_PROGRESS_REPORTS,
  });
  if (!tree) {
    parser.reset();
    return { root: undefined, errors: [[0, 0]] };
  }
  const cursor = tree.walk();
  try {
    return copyTree(cursor, file, tree.rootNode.hasError);
  } finally {
    cursor.delete();
    tree.delete();
  }
}
