import root from "../../package.json" with { type: "json" };
import { DEFAULT_FILES } from "../../packages/core/src/config/card-paths.ts";
import { CONFIG_FILE_NAME } from "../../packages/core/src/contract/config.ts";
import { DISPLAY_NAME, FIX_ALL_COMMAND } from "../../packages/vscode/src/names.ts";

const { name, version, license, homepage, repository }: typeof root & { homepage?: string; repository?: unknown } =
  root;

/** The extension's `package.json`. It has no settings, so there is none that a workspace could turn against its user. */
export const MANIFEST = {
  name,
  displayName: DISPLAY_NAME,
  description: "Checks and fixes A2A agent cards as you type, in JSON and in code.",
  publisher: name,
  version,
  license,
  homepage,
  repository,
  icon: "icon.png",
  categories: ["Linters"],
  keywords: ["a2a", "agent card", "lint"],
  // The oldest that vscode-languageclient supports.
  engines: { vscode: "^1.91.0" },
  main: "./extension.cjs",
  activationEvents: ["onStartupFinished"],
  extensionKind: ["workspace"],
  capabilities: { untrustedWorkspaces: { supported: true }, virtualWorkspaces: false },
  contributes: {
    commands: [{ command: FIX_ALL_COMMAND, category: "Agent Card", title: "Fix All Problems" }],
    jsonValidation: [
      { fileMatch: DEFAULT_FILES.map((glob) => glob.replace("**/", "")), url: "./card.schema.json" },
      { fileMatch: CONFIG_FILE_NAME, url: "./config.schema.json" },
    ],
  },
  files: ["*.cjs", "*.schema.json", "wasm", "icon.png", "LICENSE", "licenses.txt"],
};
