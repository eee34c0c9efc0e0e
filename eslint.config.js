import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const hosts = ["@agent-card-lint/action", "@agent-card-lint/cli", "@agent-card-lint/eslint-plugin"];
const inputAndOutput = ["node:fs", "node:fs/*", "node:child_process", "node:http", "node:https", "node:net"];

export default defineConfig(
  globalIgnores(["build/", "dist/", "examples/", "lib/", "packages/core/src/generated/*.js"]),
  { extends: [js.configs.recommended], languageOptions: { globals: globals.node } },
  {
    files: ["**/*.ts"],
    extends: [tseslint.configs.strictTypeChecked, tseslint.configs.stylisticTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/consistent-type-assertions": ["error", { assertionStyle: "never" }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
      "no-restricted-imports": ["error", { patterns: hosts }],
    },
  },
  {
    files: ["packages/core/src/**/*.ts"],
    ignores: ["packages/core/src/node/**"],
    rules: { "no-restricted-imports": ["error", { patterns: [...hosts, ...inputAndOutput, "**/node/*"] }] },
  },
);
