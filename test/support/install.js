import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { folderWith, read, ROOT } from "./folder.js";
import { commit, git } from "./git.js";

/** An install from git fetches the build's tools, and builds. The limit only catches a hang. */
export const INSTALL_TIMEOUT = 600_000;

const NPM_SETTINGS = { npm_config_audit: "false", npm_config_fund: "false", npm_config_prefer_offline: "true" };

/** Runs a program in the user's environment, which says where npm's registry is. */
export async function run(cwd, [program, ...args], env) {
  const options = { cwd, env: { ...process.env, ...NPM_SETTINGS, NO_COLOR: "1", ...env } };
  const { code = 0, stdout, stderr } = await promisify(execFile)(program, args, options).catch((error) => error);
  return { status: code, stdout, output: stdout + stderr };
}

export async function succeed(cwd, command, env) {
  const { status, stdout, output } = await run(cwd, command, env);
  expect(status, output).toBe(0);
  return stdout;
}

/** The releases of npm that run on this Node. */
export const NPM_RELEASES = parseInt(process.versions.node) >= 24 ? [10, 11, 12] : [10, 11];

/** Installs a release of npm. Gives an environment that uses it, and the packages that it has installed since. */
export async function useNpm(release) {
  const folder = folderWith({ "package.json": {} });
  await succeed(folder, ["npm", "install", `npm@${release}`]);
  const logs = folderWith();
  const PATH = [join(folder, "node_modules/.bin"), process.env.PATH].join(delimiter);
  const env = { PATH, npm_config_logs_dir: logs, npm_config_logs_max: "100" };
  expect(parseInt(await succeed(folder, ["npm", "--version"], env))).toBe(release);

  // An install from git works in a clone that npm deletes, so only the logs tell what went there.
  const addedIn = (log) => [...read(logs, log).matchAll(/ ADD node_modules\/(\S+)/g)].map(([, name]) => name);
  return { env, installed: () => readdirSync(logs).flatMap(addedIn) };
}

export function expectOnlyBuildTools(installed) {
  const { devDependencies } = JSON.parse(read(ROOT, "tools/package.json"));
  // ESLint is a peer of the package, and its types go into the declarations. tsx needs esbuild, and lib/ the last two.
  const alsoBuilding = ["eslint", "@eslint/js", "esbuild", "semver", "vscode-jsonrpc"];
  const testTools = Object.keys(devDependencies).filter((name) => !alsoBuilding.includes(name));
  expect(installed).toContain("rolldown");
  expect(installed.filter((name) => testTools.includes(name))).toEqual([]);
  expect(installed.filter((name) => /^@actions\/|^@codemirror\/|vsce|languageclient/.test(name))).toEqual([]);
}

/** The checkout as it is now, in a repository of its own. Building there leaves lib/ to the other tests. */
export function copyOfCheckout() {
  const folder = folderWith();
  const paths = git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const path of paths.filter((each) => each && existsSync(join(ROOT, each)))) {
    cpSync(join(ROOT, path), join(folder, path));
  }
  git(folder, "init");
  return { folder, revision: commit(folder) };
}
