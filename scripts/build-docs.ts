// Writes the files that derive from the source: the two schemas, the reference pages and the README's picture.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { format, resolveConfig } from "prettier";
import { configSchema } from "../packages/core/src/setup/config-schema.ts";
import { cardSchema } from "../packages/core/src/spec/schema.ts";
import { changePage } from "./docs/change-page.ts";
import { clientPage } from "./docs/client-page.ts";
import { rulePages } from "./docs/rule-pages.ts";
import { terminalPicture } from "./docs/terminal-picture.ts";

const files: Record<string, string> = {
  "schema.json": JSON.stringify(cardSchema(), null, 2),
  "config.schema.json": JSON.stringify(configSchema(), null, 2),
  ...rulePages(),
  ...changePage(),
  ...clientPage(),
};

rmSync("docs/rules", { recursive: true, force: true });
mkdirSync("docs/rules", { recursive: true });
for (const [path, content] of Object.entries(files)) {
  writeFileSync(path, await format(content, { ...(await resolveConfig(path)), filepath: path }));
}
writeFileSync("docs/terminal.svg", terminalPicture());
