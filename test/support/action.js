// Repositories, events and checkouts for the Action's tests.
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { folderWith, writeFiles } from "./folder.js";
import { commit, git } from "./git.js";
import { changedFiles } from "./github-git.js";
import { PULL, startGitHub } from "./github.js";
import { runStep } from "./runner.js";

export const NO_COMMIT = "0".repeat(40);

class Link {
  constructor(target) {
    this.target = target;
  }
}
/** In a set of files, a symbolic link. `null` deletes a file. */
export const linkTo = (target) => new Link(target);

class Submodule {
  constructor(sha) {
    this.sha = sha;
  }
}
/** In a set of files, a submodule at a commit. */
export const submoduleAt = (sha) => new Submodule(sha);

function commitFiles(origin, files) {
  for (const [name, content] of Object.entries(files)) {
    const path = join(origin, name);
    if (content instanceof Submodule) {
      mkdirSync(path, { recursive: true });
      git(origin, "update-index", "--add", "--cacheinfo", `160000,${content.sha},${name}`);
      continue;
    }
    rmSync(path, { force: true });
    if (content instanceof Link) {
      mkdirSync(dirname(path), { recursive: true });
      symlinkSync(content.target, path);
    } else if (content !== null) writeFiles(origin, { [name]: content });
  }
  return commit(origin);
}

/** A repository on a stand-in for GitHub, whose branch `main` holds the files. */
export async function repositoryWith(files, { apiPrefix } = {}) {
  const [origin, temp] = [folderWith(), folderWith()];
  git(origin, "init", "--quiet", "--initial-branch", "main");
  const first = commitFiles(origin, files);
  const github = await startGitHub(origin, apiPrefix);
  onTestFinished(github.close);

  /** Commits on top of any commit, and gives the new one's id. */
  const commitOn = (parent, changes) => {
    git(origin, "checkout", "--quiet", "--detach", parent);
    return commitFiles(origin, changes);
  };

  /** A workspace as actions/checkout leaves it: one commit deep. */
  const checkout = (sha, path = ".") => {
    const workspace = folderWith();
    git(workspace, "init", "--quiet", path);
    git(join(workspace, path), "fetch", "--quiet", "--depth", "1", origin, sha);
    git(join(workspace, path), "checkout", "--quiet", sha);
    return workspace;
  };

  /** `run(inputs, workspace, variables)` runs the Action, by default in a checkout of the event's commit. */
  const event = (name, sha, payload = {}) => ({
    sha,
    payload,
    run: (inputs, workspace = checkout(sha), variables = {}) =>
      runStep({ temp, workspace, apiUrl: github.url, event: { name, sha, payload }, inputs, variables }),
  });

  /** `baseGains` is committed to the base after the fork, and `headGains` to the head after the test merge is made. */
  const pullRequest = (changes, { baseGains, headGains, name = "pull_request" } = {}) => {
    const merged = commitOn(first, changes);
    const head = headGains ? commitOn(merged, headGains) : merged;
    const base = baseGains ? commitOn(first, baseGains) : first;
    git(origin, "checkout", "--quiet", "--detach", base);
    git(origin, "merge", "--quiet", "--no-ff", "--no-edit", merged);
    const files = changedFiles(origin, base, head);
    github.pull = { base, head, files };
    const labels = github.labels.map((name) => ({ name }));
    const pull_request = {
      number: PULL,
      head: { sha: head },
      base: { sha: base },
      changed_files: files.length,
      labels,
    };
    const sha = name === "pull_request" ? git(origin, "rev-parse", "HEAD") : base;
    return { ...event(name, sha, { pull_request }), head, base };
  };

  /** Commits each pull request's `changes` on those before it. The last is the one whose labels are `github.labels`. */
  const commitPulls = (earlier, last) => {
    const pulls = [...earlier.map((pull) => ({ labels: [], ...pull })), { changes: last }];
    let head = first;
    return pulls.map(({ changes, labels }, index) => {
      const base = head;
      head = commitOn(base, changes);
      return { number: PULL + index + 1 - pulls.length, labels, base, head };
    });
  };

  /** `earlier` are pull requests that the same push holds. */
  const push = (changes, { earlier = [], ...payload } = {}) => {
    const pulls = commitPulls(earlier, changes);
    github.pulls.push(...pulls.map((pull) => ({ ...pull, commits: [pull.head] })));
    const after = pulls.at(-1).head;
    return event("push", after, { before: first, after, repository: { default_branch: "main" }, ...payload });
  };

  /** `earlier` are the entries ahead in the queue. */
  const mergeGroup = (changes, { earlier = [] } = {}) => {
    const entries = commitPulls(earlier, changes);
    github.pulls.push(...entries);
    const refOf = ({ number, base }) => `refs/heads/gh-readonly-queue/main/pr-${number}-${base}`;
    for (const entry of entries) git(origin, "update-ref", refOf(entry), entry.head);
    const last = entries.at(-1);
    const merge_group = {
      base_sha: last.base,
      base_ref: "refs/heads/main",
      head_sha: last.head,
      head_ref: refOf(last),
    };
    return event("merge_group", last.head, { merge_group });
  };

  return { github, first, commitOn, checkout, event, pullRequest, push, mergeGroup };
}

/** Runs the Action on a pull request that adds the files to an empty repository. */
export async function runOnPullRequest(files, inputs) {
  return (await repositoryWith({})).pullRequest(files).run(inputs);
}

/** The files that have an annotation of a level, in order. */
export const annotated = ({ annotations }, level = "error") => [
  ...new Set(annotations.filter((one) => one.level === level).map(({ file }) => file)),
];
