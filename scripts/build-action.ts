// Builds dist/: the Action, with every package that it uses and their licences.
import { writeFileSync } from "node:fs";
import { bundle } from "./bundling.ts";
import { licencesOf } from "./licences.ts";
import { writeWasmFiles } from "./wasm-files.ts";

const bundled = await bundle({
  input: "packages/action/src/index.ts",
  // Lets the entry keep the code that it shares with other chunks, so that a run on JSON loads one file.
  preserveEntrySignatures: false,
  output: { dir: "dist", cleanDir: true, chunkFileNames: "[name].js", minify: { codegen: { asciiOnly: true } } },
});
writeWasmFiles("dist");
writeFileSync("dist/licenses.txt", licencesOf(bundled));
writeFileSync("dist/package.json", `${JSON.stringify({ type: "module" }, null, 2)}\n`);
