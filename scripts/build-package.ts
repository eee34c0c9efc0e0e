// Builds lib/: the library, the ESLint plugin and the CLI. The workspaces are not published, so they are bundled in.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import type { OutputOptions } from "rolldown";
import { bundle } from "./bundling.ts";
import { licencesOf } from "./licences.ts";
import { writeWasmFiles } from "./wasm-files.ts";

/** The CLI is CommonJS, since starting the ES module loader takes as long as linting a card. */
const COMMON_JS = {
  dir: "lib",
  format: "cjs",
  entryFileNames: "[name].cjs",
  chunkFileNames: "chunk-[name].cjs",
  dynamicImportInCjs: false,
  strict: true,
} satisfies OutputOptions;

rmSync("lib", { recursive: true, force: true });
const bundled = await Promise.all([
  bundle({
    input: {
      index: "packages/library/src/index.ts",
      eslint: "packages/eslint-plugin/src/index.ts",
      "eslint-source": "packages/eslint-plugin/src/source.ts",
    },
    external: ["jsonc-eslint-parser"],
    output: { dir: "lib" },
  }),
  bundle({
    input: { program: "packages/cli/src/program.ts" },
    // Lets the entry keep the code that it shares with other chunks, so that linting a card loads one file.
    preserveEntrySignatures: false,
    output: {
      ...COMMON_JS,
      // Names stay, for stack traces. One curly quote would make V8 hold the whole source in two bytes a character.
      minify: { mangle: false, codegen: { asciiOnly: true } },
      comments: false,
    },
  }),
  bundle({ input: { cli: "packages/cli/src/launcher.ts" }, output: COMMON_JS }),
]);
chmodSync("lib/cli.cjs", 0o755);
writeWasmFiles("lib");
writeFileSync("lib/licenses.txt", licencesOf(bundled.flat()));
