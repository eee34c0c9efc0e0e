// What GitHub's REST API says about a repository, worked out by git.
import { execFileSync } from "node:child_process";
import { posix } from "node:path";
import { git } from "./git.js";

const STATUSES = { A: "added", D: "removed", M: "modified", R: "renamed", T: "changed" };
/** Few tests look at patches, and each costs a process. GitHub too leaves them out of a large diff. */
const MOST_PATCHES = 20;
const LARGEST_INLINE = 1_000_000;

const fieldsOf = (output) => output.split("\0").filter(Boolean);

export const blobOf = (origin, sha) =>
  execFileSync("git", ["cat-file", "blob", sha], { cwd: origin, maxBuffer: Infinity, stdio: "pipe" });

export function changedFiles(origin, base, head) {
  const range = `${base}...${head}`;
  const fields = fieldsOf(git(origin, "diff", "--raw", "-z", "--no-abbrev", "--find-renames", range));
  const files = [];
  const submodules = new Set();
  while (fields.length > 0) {
    const [oldMode, mode, oldSha, sha, [letter]] = fields.shift().split(" ");
    const previous_filename = letter === "R" ? fields.shift() : undefined;
    files.push({
      filename: fields.shift(),
      previous_filename,
      status: STATUSES[letter],
      sha: letter === "D" ? oldSha : sha,
    });
    if (oldMode === ":160000" || mode === "160000") submodules.add(files.at(-1));
  }
  for (const file of files.length <= MOST_PATCHES ? files : []) {
    if (submodules.has(file) || Number(git(origin, "cat-file", "-s", file.sha)) > 500_000) continue;
    const paths = [file.filename, file.previous_filename ?? file.filename];
    const diff = git(origin, "--literal-pathspecs", "diff", "--find-renames", range, "--", ...paths);
    if (diff.includes("\n@@")) file.patch = diff.slice(diff.indexOf("\n@@") + 1);
  }
  return files;
}

export function comparison(origin, base, head, mostCommits = 250) {
  const [sha, baseSha] = [git(origin, "merge-base", base, head), git(origin, "rev-parse", base)];
  const status = baseSha === head ? "identical" : sha === baseSha ? "ahead" : sha === head ? "behind" : "diverged";
  const commits = git(origin, "rev-list", "--reverse", "--parents", `${base}..${head}`)
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split(" ").map((id) => ({ sha: id })))
    .map(([commit, ...parents]) => ({ ...commit, parents }));
  const files = changedFiles(origin, base, head).slice(0, 300);
  return { status, merge_base_commit: { sha }, commits: commits.slice(0, mostCommits), files };
}

/** Folders are listed too, and a submodule has the type `commit`. */
export function treeOf(origin, commit) {
  return fieldsOf(git(origin, "ls-tree", "-r", "-t", "-z", commit)).map((entry) => {
    const [, mode, type, sha, path] = /^(\d+) (\w+) (\w+)\t(.*)$/s.exec(entry);
    return { mode, type, sha, path };
  });
}

export function refsOf(origin, prefix) {
  const lines = git(origin, "for-each-ref", "--format=%(refname) %(objectname)").split("\n");
  return lines
    .filter((line) => line.startsWith(`refs/${prefix}`))
    .map((line) => line.split(" "))
    .map(([ref, sha]) => ({ ref, object: { type: "commit", sha } }));
}

/** GitHub breaks base64 into lines. */
export const inBase64 = (content) => ({
  encoding: "base64",
  content: content.toString("base64").replace(/.{1,60}/g, "$&\n"),
});

/** A link to a file of the repository is followed. Any other link describes itself. */
export function contentOf(origin, commit, path) {
  const tree = treeOf(origin, commit);
  const entry = tree.find((candidate) => candidate.path === path);
  if (!entry) return undefined;
  if (entry.type === "commit") return { type: "submodule", path, sha: entry.sha, size: 0 };
  if (entry.type === "tree") {
    const inside = tree.filter((candidate) => posix.dirname(candidate.path) === path);
    return inside.map(({ type, path, sha }) => ({ type: type === "tree" ? "dir" : "file", path, sha }));
  }
  const content = blobOf(origin, entry.sha);
  if (entry.mode === "120000") {
    const target = posix.join(posix.dirname(path), content.toString());
    const isFile = tree.some((candidate) => candidate.path === target && candidate.mode.startsWith("100"));
    return isFile ? contentOf(origin, commit, target) : { type: "symlink", path, target: content.toString() };
  }
  const inline = content.length <= LARGEST_INLINE ? inBase64(content) : { encoding: "none", content: "" };
  return { type: "file", path, sha: entry.sha, size: content.length, ...inline };
}

/** The numbers of the new lines that each hunk of a patch shows. */
export function linesByHunk(patch = "") {
  const hunks = [];
  let line;
  for (const text of patch.split("\n")) {
    if (text.startsWith("@@")) {
      line = Number.parseInt(text.split("+")[1]);
      hunks.push(new Set());
    } else if (/^[+ ]/.test(text)) hunks.at(-1).add(line++);
  }
  return hunks;
}
