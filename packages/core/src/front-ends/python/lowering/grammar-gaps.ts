// Valid Python that the grammar refuses. Each rewrite keeps every offset, and only the parser sees its result.

/** `f"{title:=^40}"`, whose `:=` the grammar takes for an assignment. */
const PADDED_FORMAT = /:=(?=[^\s{}()"']{0,30}[{}])/g;
/** `def first[T = int](` */
const TYPE_PARAMETERS = /\b(?:def|class|type) +\w+\[.{1,500}?\](?= *[(:=])/g;
/** Strings, comments, brackets and line ends. From a quote that is never closed, all the rest is one token. */
const TOKEN =
  /("""|''')(?:\\[^]|[^\\])*?(?:\1|$)|(["'])(?:\\\r?[^]|[^\\\n])*?\2|["'][^]*|#[^\n]*\n?|\\\r?\n|[()[\]{}\r\n]/g;

/** Between brackets a line may start left of its block, where the grammar ends the block. */
function joinBracketedLines(text: string): string {
  let depth = 0;
  return text.replace(TOKEN, (token) => {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    return depth > 0 && (token === "\n" || token === "\r") ? " " : token;
  });
}

export const avoidGrammarGaps = (text: string): string =>
  joinBracketedLines(text)
    .replace(PADDED_FORMAT, ":-")
    .replace(TYPE_PARAMETERS, (head) => head.replaceAll("=", ":"));
