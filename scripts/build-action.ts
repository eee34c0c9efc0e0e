// Builds dist/: the Action, with every package that it uses and their licences. Run it from the repository's root,
// since webpack numbers the chunks by their paths from there.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, posix, relative, resolve, sep } from "node:path";
import ncc from "@vercel/ncc";
import type { Plugin } from "rolldown";
import { minifySync } from "rolldown/utils";
import { bundle } from "./bundling.ts";
import { licencesOf } from "./licences.ts";
import { writeWasmFiles } from "./wasm-files.ts";

const STAGE = "build/action";
const TREE_SITTER = "./tree-sitter.cjs";

/** Each import names the file that it resolved to, since a workspace can have its own version of a package. */
const leavePackagesToNcc: Plugin = {
  name: "leave-packages-to-ncc",
  async resolveId(specifier, importer) {
    if (specifier === "web-tree-sitter") return { id: TREE_SITTER, external: true };
    const { id = "" } = (await this.resolve(specifier, importer)) ?? {};
    if (!id.includes("node_modules") && !id.endsWith(".cjs")) return undefined;
    return { id: relative(STAGE, id).replaceAll(sep, posix.sep), external: true, moduleSideEffects: false };
  },
};

/** ncc breaks the ES build of web-tree-sitter, and would take the other's `__dirname` for a folder of assets. */
function stageTreeSitter(): void {
  const path = createRequire(resolve("packages/core/package.json")).resolve("web-tree-sitter");
  writeFileSync(join(STAGE, TREE_SITTER), readFileSync(path, "utf8").replaceAll(/\b__(?:dir|file)name\b/g, '"."'));
}

// ncc's TypeScript loader is slow, so rolldown first turns our own sources into JavaScript.
await bundle(
  {
    input: "packages/action/src/index.ts",
    // Lets the entry keep the code that it shares with other chunks, so that a run on JSON loads one file.
    preserveEntrySignatures: false,
    makeAbsoluteExternalsRelative: false,
    output: { dir: STAGE, cleanDir: true, chunkFileNames: "[name].js" },
  },
  [leavePackagesToNcc],
);
stageTreeSitter();
const { code, assets, stats } = await ncc(resolve(STAGE, "index.js"), { cache: false, esm: true, quiet: true });

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
assets["index.js"] = { source: code };
for (const [name, { source }] of Object.entries(assets)) {
  // ncc's own minifier leaves the chunks as they are.
  const minified =
    name.endsWith(".js") && minifySync(name, String(source), { module: true, codegen: { asciiOnly: true } });
  if (minified && minified.errors.length > 0) throw new Error(`${name} does not parse.`, { cause: minified.errors });
  writeFileSync(join("dist", name), minified ? minified.code : source);
}
writeWasmFiles("dist");
// ncc's own list has only a few of the packages.
const modules = [...stats.compilation.modules].flatMap((module) => module.modules ?? module);
writeFileSync("dist/licenses.txt", licencesOf(modules.flatMap(({ resource }) => resource ?? [])));
