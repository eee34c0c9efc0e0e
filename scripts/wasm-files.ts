// The WebAssembly that ships: tree-sitter and its grammars, taken prebuilt from their packages.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "fflate";
import type { WasmName, WasmSource } from "../packages/core/src/front-ends/tree-sitter/wasm-source.ts";

interface WasmFile {
  name: WasmName;
  /** In a dependency of packages/core. Workspaces are installed without scripts, so no native addon is built. */
  specifier: string;
  /** For work of others that the package ships without its notice. */
  credit?: string;
}

const fromVsCode = (name: WasmName, copyright: string): WasmFile => ({
  name,
  specifier: `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`,
  credit: `It includes tree-sitter-${name}, Copyright (c) ${copyright}, under the same licence.`,
});

const FILES: WasmFile[] = [
  { name: "runtime", specifier: "web-tree-sitter/web-tree-sitter.wasm" },
  fromVsCode("python", "2016 Max Brunsfeld"),
  fromVsCode("go", "2014 Max Brunsfeld"),
  fromVsCode("java", "2017 Ayman Nadeem"),
  // VS Code's build does not know collection expressions.
  { name: "c-sharp", specifier: "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" },
];

const requireFromCore = createRequire(new URL("../packages/core/package.json", import.meta.url));

export const WASM_FILES = FILES.map((file) => ({ ...file, path: requireFromCore.resolve(file.specifier) }));

/** For tests and scripts, which run core from its source. */
export const installedWasm: WasmSource = (name) => {
  const file = WASM_FILES.find((each) => each.name === name);
  if (!file) throw new Error(`scripts/wasm-files.ts lists no "${name}".`);
  return Promise.resolve(readFileSync(file.path));
};

/** Writes `FOLDER/wasm/NAME.wasm.gz`. Node's own gzip would give other bytes from one release to the next. */
export function writeWasmFiles(folder: string): void {
  mkdirSync(join(folder, "wasm"), { recursive: true });
  for (const { name, path } of WASM_FILES) {
    writeFileSync(join(folder, "wasm", `${name}.wasm.gz`), gzipSync(readFileSync(path), { mtime: 0 }));
  }
}
