import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["packages/*/test/**/*.test.js", "test/**/*.test.js"],
    globalSetup: "test/support/scratch.js",
    setupFiles: "test/support/wasm.js",
    // No test mocks a module, so a worker loads core and ESLint once for all of its files.
    isolate: false,
    restoreMocks: true,
    // By default one core stays idle, which is half of a small runner.
    maxWorkers: "100%",
    // Many tests spawn real processes. The limit only catches a hang: speed is the benchmark's job.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
