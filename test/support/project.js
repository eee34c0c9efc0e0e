import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { folderWith, ROOT } from "./folder.js";

const PRESETS = ["@eslint/js", "@eslint/json", "eslint-plugin-jsonc", "typescript-eslint"];
const installed = (name) => join(ROOT, "node_modules", name);

/** A project whose node_modules links to this checkout's, with the chosen ESLint. */
export function linkedProjectWith(files, eslint = "eslint") {
  const folder = folderWith(files);
  const presets = PRESETS.map((name) => [name, installed(name)]);
  for (const [name, target] of [["agent-card-lint", ROOT], ["eslint", installed(eslint)], ...presets]) {
    const link = join(folder, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(target, link, "junction");
  }
  return folder;
}
