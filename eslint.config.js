import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

const hosts = ["@agent-card-lint/action", "@agent-card-lint/cli", "@agent-card-lint/eslint-plugin"];

/** Core runs in a browser too. Signing may use Node's cryptography, which only a key set or a private key reaches. */
function nodeModulesBarredFrom(layer) {
  if (layer === "node") return [];
  const regex = layer === "signing" ? "^node:(?!crypto$)" : "^node:";
  return [{ regex, message: 'A browser lacks it. Use "pathe" for paths, and util/bytes.ts for bytes.' }];
}

/** The folders of core, lowest first. Each may import only those before it, types included. */
const layers = [
  ...["util", "json", "text", "spec", "secrets", "model", "edit", "contract", "unknowns"],
  ...["sdk", "signing", "clients", "probe", "migrate", "config"],
  ...["search", "front-ends", "engine", "rules"],
  ...["compare", "drift", "inspect", "init", "report", "setup", "history", "node"],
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
            { group: hosts },
            ...nodeModulesBarredFrom(layer),
            { regex: `^(\\.\\./){${depth}}(${higher.join("|")})`, message: `"${layer}" is a lower layer.` },
          ],
        },
      ],
    },
  }));
}

export default defineConfig(
  globalIgnores([
    "build/",
    "dist/",
    "examples/",
    "lib/",
    "packages/playground/static/examples/",
    "packages/core/src/*/generated/*.js",
  ]),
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
  {
    files: ["packages/core/src/**/*.ts"],
    ignores: ["packages/core/src/node/**", "packages/core/src/signing/crypto.ts"],
    rules: { "no-restricted-globals": ["error", "Buffer", "process"] },
  },
);
