import { readdirSync } from "node:fs";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { CLI } from "./cli.js";
import { read, ROOT } from "./folder.js";
import { run } from "./install.js";

const pagesIn = (folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name));

/** The manual without the rules' pages, whose examples are tested with the rules. */
export const PAGES = [".", "docs", "docs/guides", "examples"].flatMap(pagesIn);
export const RULE_PAGES = pagesIn("docs/rules");

export const tokensOf = (page) => new MarkdownIt().parse(read(ROOT, page), {});

/** The manual's code blocks in a language. `place` is `docs/cli.md:12`. */
export const blocksIn = (language) =>
  PAGES.flatMap((page) =>
    tokensOf(page)
      .filter(({ type, info }) => type === "fence" && info === language)
      .map(({ map: [line], content }) => ({ page, place: `${page}:${line + 1}`, content })),
  );

// Node starts much more slowly with further certificates, and only npm needs them.
export const OFFLINE = { NODE_EXTRA_CA_CERTS: undefined };

/** Runs a line of the manual on the built CLI. `origin` takes the place of each address in it. */
export function runCommand(folder, command, { origin = "", env } = {}) {
  const local = command
    .replace(/https?:\/\/[\w.:-]+/g, origin)
    .replace(/(?:npx )?agent-card-lint(?= |$)/, `node "${CLI}"`);
  return run(folder, ["bash", "-c", local], { ...OFFLINE, TOKEN: "tide-token", ...env });
}
