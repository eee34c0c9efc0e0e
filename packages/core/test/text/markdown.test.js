import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { markdownBlock, markdownCode, markdownTable, markdownText } from "../../src/text/markdown.ts";

const parse = (markdown) => new MarkdownIt({ html: true, linkify: true }).parse(markdown, {});
const inlines = (markdown) => parse(markdown).filter(({ type }) => type === "inline");
const shown = ({ children }) => children.map(({ content }) => content).join("");

const TEXTS = [
  "<img src=x onerror=alert(1)> </table> <!-- x",
  "[click](https://evil.example) ![x](y) <https://evil.example> www.evil.example",
  "a | b \\| c @x|y @x\\|y",
  "`code` ``` ` @a`b",
  "**bold** _it_ ~~gone~~ &amp; &#64;team",
  "# heading",
  "- item",
  "12. item",
  "> quote",
  "---",
  "ends in \\",
];

describe.each([
  ["markdownText", markdownText],
  ["markdownCode", markdownCode],
])("%s", (_name, render) => {
  it.each(TEXTS)("shows %s as it is, in a paragraph and in a table", (text) => {
    expect(parse(render(text)).map(({ type }) => type)).toEqual(["paragraph_open", "inline", "paragraph_close"]);
    const [paragraph] = inlines(render(text));
    expect(paragraph.children.filter(({ type }) => type !== "text" && type !== "code_inline")).toEqual([]);
    expect(shown(paragraph)).toBe(text);
    expect(inlines(markdownTable(["A", "B"], [[render(text), "z"]])).map(shown)).toEqual(["A", "B", text, "z"]);
  });

  it("stays on one line, and carries no workflow command", () => {
    expect(render("::error::a\n\n# b ##[error]c")).not.toMatch(/\n|##\[|^::/);
  });
});

it.each(["@octocat", "a@b.example", "#12", "GH-12", ":tada:", "$x$"])("sets %s as code", (word) => {
  expect(markdownText(`See "${word}" here`)).toBe(`See "\`${word}\`" here`);
});

it("keeps fences and commands inside a block", () => {
  const tokens = parse(markdownBlock("a\r\n````\n\t<b>\n  ::error::x\n", "diff"));
  expect(tokens).toMatchObject([{ type: "fence", info: "diff", content: "a\n````\n\t<b>\n  \\u003a:error::x\n" }]);
});
