import { execFileSync } from "node:child_process";
import { folderWith, writeFiles } from "./folder.js";

const ISOLATED = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  // Thousands of repositories live for a second each, and need no hooks, upkeep or flushing.
  GIT_TEMPLATE_DIR: "",
  GIT_CONFIG_PARAMETERS: "'maintenance.auto=false' 'core.fsync=none' 'fetch.unpackLimit=1'",
  GIT_AUTHOR_NAME: "test",
  GIT_AUTHOR_EMAIL: "test@example.com",
  GIT_COMMITTER_NAME: "test",
  GIT_COMMITTER_EMAIL: "test@example.com",
};

export const git = (cwd, ...args) =>
  execFileSync("git", args, { cwd, env: ISOLATED, encoding: "utf8", stdio: "pipe" }).trim();

/** Writes the files, commits everything and gives the commit's id. */
export function commit(cwd, files = {}) {
  writeFiles(cwd, files);
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--allow-empty", "--message", "change");
  return git(cwd, "rev-parse", "HEAD");
}

/** A temporary checkout whose branch `main` holds the files. */
export function checkoutWith(files) {
  const cwd = folderWith();
  git(cwd, "init", "--quiet", "--initial-branch", "main");
  commit(cwd, files);
  return cwd;
}
