// npm runs this after an install in a clone, and before it packs one. It installs the workspaces and builds lib/.
// It is plain JavaScript, since no tool may be there yet.
import { execFileSync } from "node:child_process";

const { npm_command, npm_config_local_prefix, npm_config_save, npm_execpath } = process.env;

const npm = (...args) => execFileSync(process.execPath, [npm_execpath, ...args], { stdio: "inherit" });

function installAndBuild(...workspaces) {
  // The flags of a user's own command are inherited, and `--global` or `--omit=dev` would leave out the build's tools.
  const overrides = ["--global=false", "--include=dev", "--dry-run=false", "--no-save", "--ignore-scripts"];
  npm("install", "--workspaces", "--include-workspace-root", ...workspaces, ...overrides);
  npm("run", "build:package", "--global=false");
}

const isInstallingHere = ["ci", "install"].includes(npm_command) && npm_config_local_prefix === process.cwd();
// For a git dependency, npm runs `npm install --no-save` in a clone and then packs it. Building once is enough.
const willBePacked = npm_config_save === "";

// lib/ holds these two and the workspaces that they depend on. It needs nothing of the Action, extension or playground.
if (!isInstallingHere) installAndBuild("--workspace=packages/cli", "--workspace=packages/eslint-plugin");
else if (!willBePacked) installAndBuild();
