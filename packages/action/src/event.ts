import { context } from "@actions/github";

/** The parts of the webhook payloads that matter here. */
interface Payload {
  pull_request?: {
    number: number;
    head?: { sha: string };
    base?: { sha: string };
    changed_files?: number;
    labels?: { name: string }[];
  };
  merge_group?: { base_sha: string; head_sha: string; head_ref?: string; base_ref?: string };
  before?: string;
  after?: string;
  forced?: boolean;
  deleted?: boolean;
  repository?: { name: string; default_branch?: string };
}

export interface PullRequest {
  kind: "pull";
  head: string;
  base: string;
  number: number;
  fileCount: number | undefined;
  labels: string[];
  /** Set for `pull_request_target`, which has the base's privileges and so takes no orders from the head. */
  isTarget: boolean;
}

export interface QueueEntry {
  kind: "queue";
  head: string;
  /** The entry before this one, or else the tip of the branch. */
  base: string;
  /** The branch that the queue merges into. */
  branch: string | undefined;
  number: number | undefined;
}

/** What started the run. `head` is the commit to check, and `base` the one that it changes. */
export type Trigger =
  | PullRequest
  | QueueEntry
  | { kind: "push"; head: string; base: string; isForced: boolean }
  | { kind: "new-branch"; head: string; defaultBranch: string | undefined }
  | { kind: "deleted-branch"; head: string }
  | { kind: "other"; head: string; name: string };

const isNoCommit = (sha: string): boolean => /^0+$/.test(sha);

/** The pull request that a queue's branch is named after: `gh-readonly-queue/main/pr-7-1a2b…`. */
export function queuedPullOf(ref: string): number | undefined {
  const number = /\/pr-(\d+)-[\da-f]+$/.exec(ref)?.[1];
  return number === undefined ? undefined : Number(number);
}

export function readTrigger(): Trigger {
  const { eventName, sha } = context;
  const payload: Payload = context.payload;
  const { pull_request: pull, merge_group: group, before, after } = payload;
  const isTarget = eventName === "pull_request_target";

  if ((eventName === "pull_request" || isTarget) && pull) {
    const { number, head, base, changed_files: fileCount } = pull;
    const labels = pull.labels?.map(({ name }) => name) ?? [];
    return { kind: "pull", head: head?.sha ?? "", base: base?.sha ?? "", number, fileCount, labels, isTarget };
  }
  if (eventName === "merge_group" && group) {
    const branch = group.base_ref?.replace(/^refs\/heads\//, "");
    const number = queuedPullOf(group.head_ref ?? "");
    return { kind: "queue", head: group.head_sha, base: group.base_sha, branch, number };
  }
  if (eventName === "push" && before && after) {
    if (payload.deleted === true || isNoCommit(after)) return { kind: "deleted-branch", head: sha };
    // For an annotated tag, `after` is the tag and not its commit.
    const head = sha || after;
    if (isNoCommit(before)) return { kind: "new-branch", head, defaultBranch: payload.repository?.default_branch };
    return { kind: "push", head, base: before, isForced: payload.forced === true };
  }
  return { kind: "other", head: sha, name: eventName };
}
