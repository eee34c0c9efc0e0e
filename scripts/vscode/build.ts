import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { configSchema } from "../../packages/core/src/setup/config-schema.ts";
import { cardSchema } from "../../packages/core/src/spec/schema.ts";
import { bundle } from "../bundling.ts";
import { licencesOf } from "../licences.ts";
import { writeWasmFiles } from "../wasm-files.ts";
import { completionSchema } from "./completion-schema.ts";
import { MANIFEST } from "./manifest.ts";

async function writeExtension(folder: string): Promise<void> {
  const bundleEntry = (name: string) =>
    bundle({
      input: { [name]: `packages/vscode/src/${name}.ts` },
      external: ["vscode"],
      output: {
        dir: folder,
        format: "cjs",
        entryFileNames: "[name].cjs",
        chunkFileNames: `${name}-[name].cjs`,
        dynamicImportInCjs: false,
        // Names stay, for stack traces.
        minify: { mangle: false },
        comments: false,
      },
    });
  const bundled = await Promise.all(["extension", "server"].map(bundleEntry));
  writeWasmFiles(folder);
  writeFileSync(join(folder, "licenses.txt"), licencesOf(bundled.flat()));
  writeFileSync(join(folder, "package.json"), JSON.stringify(MANIFEST, null, 2));
  writeFileSync(join(folder, "card.schema.json"), JSON.stringify(completionSchema(cardSchema())));
  writeFileSync(join(folder, "config.schema.json"), JSON.stringify(configSchema()));
  copyFileSync("LICENSE", join(folder, "LICENSE"));
  for (const name of ["README.md", "icon.png"]) copyFileSync(join("packages/vscode", name), join(folder, name));
}

/** Writes `agent-card-lint-VERSION.vsix` into a folder, and gives its path. */
export async function buildExtension(folder: string): Promise<string> {
  const packagePath = resolve(folder, `${MANIFEST.name}-${MANIFEST.version}.vsix`);
  const staging = mkdtempSync(join(tmpdir(), "agent-card-lint-vsix-"));
  try {
    await writeExtension(staging);
    mkdirSync(folder, { recursive: true });
    await createVSIX({ cwd: staging, packagePath, dependencies: false, allowMissingRepository: true });
    return packagePath;
  } finally {
    rmSync(staging, { recursive: true });
  }
}
