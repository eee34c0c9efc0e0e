import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build, type BuildOptions, type OutputChunk, type Plugin } from "rolldown";
import manifest from "../package.json" with { type: "json" };

/** Bundles only the manifest's identity, so that a new script or dependency does not change the bundles. */
const manifestIdentity: Plugin = {
  name: "manifest-identity",
  load: {
    filter: { id: /package\.json$/ },
    handler(path) {
      const { name, version, homepage }: { name: string; version: string; homepage?: string } = manifest;
      return resolve(path) === resolve("package.json") ? JSON.stringify({ name, version, homepage }) : undefined;
    },
  },
};

/** Importing a `.wasm` file gives its bytes, so that core needs no file at run time. The tests use this too. */
export const wasmAsBytes: Plugin = {
  name: "wasm-as-bytes",
  load: {
    order: "pre",
    filter: { id: /\.wasm$/ },
    handler: (path) => ({
      code: `export default Buffer.from("${readFileSync(path, "base64")}", "base64");`,
      moduleType: "js",
    }),
  },
};

/** Each dynamic `import()` starts a chunk, which a run reads only when it gets there. */
export async function bundle(options: BuildOptions): Promise<OutputChunk[]> {
  const { output } = await build({
    platform: "node",
    transform: { target: "node20" },
    // The `main` of jsonc-parser is a UMD file whose imports no bundler can follow.
    resolve: { mainFields: ["module", "main"] },
    plugins: [manifestIdentity, wasmAsBytes],
    // web-tree-sitter calls `eval` for grammars that embed JavaScript. Python's does not.
    checks: { eval: false, bundlerTimings: false },
    onLog(level, log, report) {
      report(level === "warn" ? "error" : level, log);
    },
    ...options,
  });
  return output.filter((file) => file.type === "chunk");
}

/** Work of others that a package ships without its notice. */
const CREDITS: Partial<Record<string, string>> = {
  "@vscode/tree-sitter-wasm":
    "Its Python grammar is tree-sitter-python, Copyright (c) 2016 Max Brunsfeld, under the same licence.",
};

function noticeOf(folder: string): string {
  const name = folder.replace(/^.*node_modules\//, "");
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (file === undefined) throw new Error(`${folder} has no licence file.`);
  const parts = [name, readFileSync(join(folder, file), "utf8").trim(), CREDITS[name]];
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** The licence text of every package that went into the chunks. */
export function licencesOf(chunks: OutputChunk[]): string {
  const paths = chunks.flatMap(({ moduleIds }) => moduleIds).map((path) => path.replaceAll("\\", "/"));
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  return [...new Set([...folders].map(noticeOf))].sort().join(`\n${"-".repeat(80)}\n\n`);
}
