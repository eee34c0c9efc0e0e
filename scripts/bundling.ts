import { resolve } from "node:path";
import { build, type BuildOptions, type Plugin } from "rolldown";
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

/** Each dynamic `import()` starts a chunk, which a run reads only when it gets there. Gives the bundled files. */
export async function bundle(options: BuildOptions, plugins: Plugin[] = []): Promise<string[]> {
  const { output } = await build({
    platform: "node",
    transform: { target: "node20" },
    // The `main` of jsonc-parser is a UMD file whose imports no bundler can follow.
    resolve: { mainFields: ["module", "main"] },
    plugins: [manifestIdentity, ...plugins],
    // web-tree-sitter calls `eval` for grammars that embed JavaScript. Ours do not.
    checks: { eval: false, bundlerTimings: false },
    onLog(level, log, report) {
      report(level === "warn" ? "error" : level, log);
    },
    ...options,
  });
  return output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}
