import tools from "./tools/package.json" with { type: "json" };

const tests = "test/**/*.test.js";

/** A package's entries are its `exports` and its tests, and what a script in scripts/ bundles. */
const bundling = (...entries) => ({ entry: [...entries, tests], project: ["src/**/*.{ts,cjs}", "test/**/*.js"] });

export default {
  // Every workspace's tests use these.
  ignoreWorkspaces: ["tools"],
  ignoreDependencies: [...Object.keys(tools.devDependencies), "vscode"],
  ignoreBinaries: ["actionlint", "knip", "nvim", "openssl", "pre-commit", "prettier", "vitest", "vsce"],
  ignore: ["packages/core/src/*/generated/**"],
  ignoreExportsUsedInFile: { interface: true, type: true },
  includeEntryExports: true,
  workspaces: {
    ".": {
      entry: ["*.config.js", tests, "test/support/{scratch,wasm}.js"],
      project: ["{bench,scripts,test}/**/*.{js,ts}"],
      includeEntryExports: false,
      // lib/ imports it.
      ignoreDependencies: ["jsonc-eslint-parser"],
    },
    "packages/*": bundling(),
    "packages/action": bundling("src/index.ts"),
    "packages/cli": { ...bundling("src/{launcher,program}.ts"), includeEntryExports: false },
    // The build takes the grammars' files from these.
    "packages/core": { ...bundling(), ignoreDependencies: [/tree-sitter-/] },
    "packages/eslint-plugin": { ...bundling("src/source.ts"), includeEntryExports: false },
    "packages/library": { ...bundling("src/index.ts"), includeEntryExports: false },
    "packages/playground": bundling("src/main.ts"),
    "packages/vscode": { ...bundling("src/{extension,server}.ts"), includeEntryExports: false },
  },
};
