import { defineConfig } from "vitest/config";
import { wasmAsBytes } from "./scripts/bundling.ts";

export default defineConfig({
  plugins: [wasmAsBytes],
  test: {
    include: ["packages/*/test/**/*.test.js", "test/**/*.test.js"],
    server: { deps: { inline: [/\.wasm$/] } },
    // Many tests spawn real processes. The limit only catches a hang: speed is the benchmark's job.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
