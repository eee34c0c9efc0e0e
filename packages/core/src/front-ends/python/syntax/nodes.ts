import type { Place, TextFile } from "../../../contract/front-end.ts";
import type { Range } from "../../../json/range.ts";

/** A node of tree-sitter's Python grammar. Its children hold no comments, and no punctuation but operators. */
export interface SyntaxNode {
  type: string;
  /** Its role in the parent, such as `left` or `body`. */
  field: string | undefined;
  file: TextFile;
  range: Range;
  parent: SyntaxNode | undefined;
  children: SyntaxNode[];
}

export const codeOf = ({ file, range }: Place): string => file.text.slice(...range);

export const placeOfNode = ({ file, range }: SyntaxNode): Place => ({ file, range });

export const childIn = (node: SyntaxNode | undefined, field: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.field === field);

export function codeIn(node: SyntaxNode | undefined, field: string): string | undefined {
  const child = childIn(node, field);
  return child && codeOf(child);
}

/** `c` for both `c` and `a.b.c`. */
export function lastNameOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type === "identifier" ? codeOf(node) : codeIn(node, "attribute");
}

/** The call of which a node is the callee. */
export const callOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.field === "function" ? node.parent : undefined;

export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  const list = childIn(call, "arguments");
  return list?.type === "argument_list" ? list.children : list ? [list] : [];
}

export const isSplat = ({ type }: SyntaxNode): boolean => type === "list_splat" || type === "dictionary_splat";

/** The last name of each decorator: `lru_cache` for `@functools.lru_cache(maxsize=1)`. */
export function decoratorsOf({ parent }: SyntaxNode): string[] {
  const decorators = parent?.type === "decorated_definition" ? parent.children.slice(0, -1) : [];
  return decorators.map(
    ({ children: [expression] }) => lastNameOf(childIn(expression, "function") ?? expression) ?? "",
  );
}

export interface Parameter {
  name: SyntaxNode;
  /** `rest` is `*args`, and `keywords` is `**kwargs`. */
  kind: "positional" | "keywordOnly" | "rest" | "keywords";
  fallback: SyntaxNode | undefined;
}

export function parametersOf(definition: SyntaxNode): Parameter[] {
  let named: Parameter["kind"] = "positional";
  return (childIn(definition, "parameters")?.children ?? []).flatMap((node): Parameter[] => {
    const untyped = node.type.endsWith("_parameter") ? (node.children[0] ?? node) : node;
    const kind = { list_splat_pattern: "rest" as const, dictionary_splat_pattern: "keywords" as const }[untyped.type];
    if (kind === "rest" || node.type === "keyword_separator") named = "keywordOnly";
    const name = kind ? untyped.children[0] : untyped;
    return name?.type === "identifier" ? [{ name, kind: kind ?? named, fallback: childIn(node, "value") }] : [];
  });
}

/** The parameter that takes an argument of a call, which is no splat. `skipped` is 1 where `self` takes the first. */
export function parameterFor(parameters: Parameter[], argument: SyntaxNode, skipped: number): Parameter | undefined {
  const ofKind = (wanted: Parameter["kind"]) => parameters.filter(({ kind }) => kind === wanted);
  if (argument.type === "keyword_argument") {
    const keyword = codeIn(argument, "name");
    return parameters.find(({ name }) => codeOf(name) === keyword) ?? ofKind("keywords")[0];
  }
  const position = argument.parent?.children.indexOf(argument) ?? 0;
  return ofKind("positional")[position + skipped] ?? ofKind("rest")[0];
}
