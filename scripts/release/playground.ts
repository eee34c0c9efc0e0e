import { cpSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../bundling.ts";
import { licencesOf } from "../licences.ts";
import { WASM_FILES, writeWasmFiles } from "../wasm-files.ts";

/** Builds the playground as static files, which work at any path of any web server. */
export async function buildPlayground(folder: string): Promise<void> {
  rmSync(folder, { recursive: true, force: true });
  cpSync("packages/playground/static", folder, { recursive: true });
  const bundled = await bundle({
    input: { main: "packages/playground/src/main.ts" },
    platform: "browser",
    transform: { target: "es2023" },
    // web-tree-sitter imports these only when it runs on Node.
    external: ["fs/promises", "module", "node:fs/promises", "node:module"],
    // Lets the entry keep the code that it shares with other chunks, so that the first load is few files.
    preserveEntrySignatures: false,
    output: { dir: folder, minify: true, comments: false },
  });
  writeWasmFiles(folder);
  // The page inflates them itself. Some web servers would have the browser inflate a `.gz` file first.
  for (const { name } of WASM_FILES) renameSync(join(folder, `wasm/${name}.wasm.gz`), join(folder, `wasm/${name}.bin`));
  writeFileSync(join(folder, "licenses.txt"), licencesOf(bundled));
}
