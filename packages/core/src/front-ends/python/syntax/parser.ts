import type { TreeCursor } from "web-tree-sitter";
import type { TextFile } from "../../../contract/front-end.ts";
import type { Range } from "../../../json/range.ts";
import { findRepeats } from "../../../util/repeats.ts";
import { loadGrammar } from "../../tree-sitter/grammars.ts";
import { avoidGrammarGaps } from "./grammar-gaps.ts";
import { childIn, codeOf, type SyntaxNode } from "./nodes.ts";

export interface SyntaxTree {
  /** Each parent before its children, so that no pass over the file needs recursion. */
  nodes: SyntaxNode[];
  error: Range | undefined;
}

export type ParsePython = (file: TextFile) => SyntaxTree;

/** Recovery from errors can take quadratic time. The parser reports progress every 100 operations. */
const MAX_PROGRESS_REPORTS = 100_000;

/** Copies the tree out of the parser's memory, which the garbage collector does not manage. */
function copyTree(cursor: TreeCursor, file: TextFile, hasError: boolean): SyntaxTree {
  const nodes: SyntaxNode[] = [];
  const comments: Range[] = [];
  let error: Range | undefined;
  let parent: SyntaxNode | undefined;
  file.comments = comments;

  for (;;) {
    const field = cursor.currentFieldName ?? undefined;
    if (hasError && cursor.nodeIsMissing) error ??= [cursor.startIndex, cursor.endIndex];
    if (cursor.nodeIsNamed || field === "operator") {
      const type = cursor.nodeType;
      const node: SyntaxNode = { type, field, file, range: [cursor.startIndex, cursor.endIndex], parent, children: [] };
      if (type === "ERROR") error ??= firstLineOf(node);
      if (type === "comment") comments.push([node.range[0], firstLineOf(node)[1]]);
      else if (type !== "line_continuation") {
        nodes.push(node);
        parent?.children.push(node);
        if (type !== "string_content" && cursor.gotoFirstChild()) {
          parent = node;
          continue;
        }
      }
    }
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return { nodes, error: error ?? (hasError ? [0, 0] : repeatedKeywordIn(nodes)) };
      parent = parent?.parent;
    }
  }
}

function firstLineOf(node: SyntaxNode): Range {
  const length = codeOf(node).search(/[\r\n]|$/);
  return [node.range[0], node.range[0] + length];
}

/** Python refuses `f(a=1, a=2)`, and the grammar does not. */
function repeatedKeywordIn(nodes: SyntaxNode[]): Range | undefined {
  return nodes
    .filter(({ type }) => type === "argument_list")
    .map(({ children }) => children.flatMap((argument) => childIn(argument, "name") ?? []))
    .flatMap((keywords) => findRepeats(keywords, codeOf))[0]?.repeat.range;
}

export async function loadPythonParser(): Promise<ParsePython> {
  const parser = await loadGrammar("python");

  const parse = (file: TextFile, text: string): SyntaxTree => {
    let reports = 0;
    const tree = parser.parse(text, null, { progressCallback: () => ++reports > MAX_PROGRESS_REPORTS });
    if (!tree) {
      parser.reset();
      return { nodes: [], error: [0, 0] };
    }
    const cursor = tree.walk();
    try {
      return copyTree(cursor, file, tree.rootNode.hasError);
    } finally {
      cursor.delete();
      tree.delete();
    }
  };

  return (file) => {
    // Python ends a line at a lone carriage return too, and the grammar does not.
    const text = file.text.replace(/\r(?!\n)/g, "\n");
    const tree = parse(file, text);
    if (!tree.error || tree.nodes.length === 0) return tree;
    const retried = parse(file, avoidGrammarGaps(text));
    return retried.error ? tree : retried;
  };
}
