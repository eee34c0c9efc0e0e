import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_FILES } from "./wasm-files.ts";

const packageFolderOf = (path: string): string | undefined =>
  /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path.replaceAll("\\", "/"))?.[0];

function noticeOf(folder: string): string {
  const name = folder.replace(/^.*node_modules\//, "");
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (file === undefined) throw new Error(`${folder} has no licence file.`);
  const credits = WASM_FILES.flatMap(({ path, credit }) => (packageFolderOf(path) === folder ? (credit ?? []) : []));
  return `${[name, readFileSync(join(folder, file), "utf8").trim(), ...credits].join("\n\n")}\n`;
}

/** The licence text of every package that one of the bundled files, or the WebAssembly, comes from. */
export function licencesOf(bundled: string[]): string {
  const paths = [...bundled, ...WASM_FILES.map(({ path }) => path)];
  const folders = new Set(paths.flatMap((path) => packageFolderOf(path) ?? []));
  return [...new Set([...folders].map(noticeOf))].sort().join(`\n${"-".repeat(80)}\n\n`);
}
