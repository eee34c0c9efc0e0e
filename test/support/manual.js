import { readdirSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { read, ROOT } from "./folder.js";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

/** The manual without the rules' pages, whose examples are tested with the rules. */
export const PAGES = [".", "docs", "examples"].flatMap(pagesIn);
export const RULE_PAGES = pagesIn("docs/rules");

export const tokensOf = (page) => new MarkdownIt().parse(read(ROOT, page), {});

/** The manual's code blocks in a language. `place` is `docs/cli.md:12`. */
export const blocksIn = (language) =>
  PAGES.flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === "fence" && info === language)
      .map(({ map: [line], content }) => ({ page, place: `${page}:${line + 1}`, content })),
  );
