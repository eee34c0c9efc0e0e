import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const hosts = ["@agent-card-lint/action", "@agent-card-lint/cli", "@agent-card-lint/eslint-plugin"];
const inputAndOutput = ["node:fs", "node:fs/*", "node:child_process", "node:http", "node:https", "node:net"];

/** The folders of core, lowest first. Each may import only those before it, types included. */
const layers = [
  ...["util", "json", "text", "spec", "secrets", "model", "edit", "contract"],
  ...["sdk", "signing", "clients", "probe", "migrate", "config"],
  ...["front-ends", "engine", "rules"],
  ...["compare", "history", "drift", "inspect", "init", "report", "setup", "node"],
];

function restrictImportsOf(layer, index) {
  const higher = [...layers.slice(index + 1).map((name) => `${name}/`), "index.ts"];
  // A file's depth tells how many steps up lead to core's root, where a folder named like a layer is that layer.
  return [1, 2, 3].map((depth) => ({
    files: [`packages/core/src/${layer}/${"*/".repeat(depth - 1)}*.ts`],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          patterns: [
            { group: [...hosts, ...(layer === "node" ? [] : inputAndOutput)] },
            { regex: `^(\\.\\./){${depth}}(${higher.join("|")})`, message: `"${layer}" is a lower layer.` },
          ],
        },
      ],
    },
  }));
}

export default defineConfig(
  globalIgnores(["build/", "dist/", "examples/", "lib/", "packages/core/src/*/generated/*.js"]),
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
  layers.map(restrictImportsOf),
);
