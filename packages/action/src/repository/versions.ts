import { context } from "@actions/github";
import { attempt } from "../attempt.ts";
import type { Trigger } from "../event.ts";
import { findStart, type Changes } from "../github/changes.ts";
import type { Connect } from "../github/client.ts";
import { ApiSnapshot } from "./api-snapshot.ts";
import { BlobStore } from "./blob-store.ts";
import { WorkspaceDisk } from "./disk.ts";
import { lastFetchedCommit, readCommit, readTree, unignoredFiles, type Commit } from "./git.ts";
import type { Snapshot } from "./snapshot.ts";
import { WorkspaceSnapshot, type Checkout } from "./workspace-snapshot.ts";
import type { RunnerWorkspace } from "./workspace.ts";

/** The versions of the repository that a run reads. */
export interface Versions {
  /** What is linted. In a pull request's default checkout, that is the test merge. */
  subject: WorkspaceSnapshot;
  /** The pull request's head, where the subject is its test merge. The head's lines are the ones that GitHub shows. */
  head?: ApiSnapshot;
  /** Where the config is read. */
  config: Snapshot;
  /** Whether the event is a change at all. A schedule, for one, is not. */
  isChange: boolean;
  /** What the subject is a change to. */
  earlier: () => Promise<ApiSnapshot>;
  at: (commit: string) => ApiSnapshot;
  /** Says how the subject was read, unless from a checkout of the event's commit. */
  note?: string;
  /** Why the subject is a folder that may hold anything: there is no git, and the API failed. */
  whyUnknown?: string;
}

const isTestMerge = ({ parents }: Commit, trigger: Trigger): boolean =>
  trigger.kind === "pull" && parents[1] === trigger.head;

/** The commit that the workflow checked out. None without git. */
function inspectCheckout({ root, isCheckout }: RunnerWorkspace, trigger: Trigger) {
  const current = isCheckout ? readCommit(root, "HEAD") : undefined;
  if (!current) return undefined;
  const isOfEvent = current.sha === context.sha || current.sha === trigger.head;
  const commit = isOfEvent ? current : (lastFetchedCommit(root) ?? current);
  const [tree, unignored] = [readTree(root, commit.sha), unignoredFiles(root)];
  return tree && unignored && { commit, tree, unignored };
}

/** Decides, from the event and from what is in the workspace, which commit is linted and what it is compared with. */
export async function chooseVersions(
  trigger: Trigger,
  workspace: RunnerWorkspace,
  changes: Changes,
  connect: Connect,
): Promise<Versions> {
  const disk = new WorkspaceDisk(workspace.root);
  const blobs = new BlobStore(disk, changes.files);
  const snapshots = new Map<string, ApiSnapshot>();
  const at = (commit: string) => {
    const snapshot = snapshots.get(commit) ?? new ApiSnapshot(connect, blobs, commit);
    snapshots.set(commit, snapshot);
    return snapshot;
  };
  const pull = trigger.kind === "pull" ? trigger : undefined;
  const linting = (commit: string, checkout: Checkout, start = changes.start): Versions => {
    const subject = new WorkspaceSnapshot(disk, at(commit), checkout);
    let earlier: Promise<string> | undefined;
    return {
      subject,
      config: pull?.isTarget ? at(pull.base) : subject,
      isChange: trigger.kind !== "other",
      earlier: async () => at(start ?? (await (earlier ??= findStart(trigger, connect)))),
      at,
    };
  };

  const checkout = inspectCheckout(workspace, trigger);
  if (checkout) {
    const { commit, ...files } = checkout;
    const same = { kind: "same-commit", ...files } as const;
    // An event that names no change means whatever the workflow checked out.
    if (commit.sha === trigger.head || trigger.kind === "other") return linting(commit.sha, same);
    if (isTestMerge(commit, trigger))
      return { ...linting(commit.sha, same, commit.parents[0]), head: at(trigger.head) };
    const other = linting(trigger.head, { kind: "other-commit", ...files });
    if (pull?.isTarget) return other;
    const note =
      commit.sha === context.sha
        ? "GitHub's test merge lacks the last push, so the head was read through the API."
        : "The checkout holds another commit, so the cards were read through the API.";
    return { ...other, note };
  }

  const isOfBase = pull?.isTarget ?? false;
  const listing = workspace.isEmpty || isOfBase ? undefined : await attempt(() => at(trigger.head).tree());
  if (listing?.reason !== undefined) {
    const note = `The workspace is no git checkout, and its files were linted as they are. ${listing.reason}`;
    return { ...linting(trigger.head, { kind: "unknown" }), note, whyUnknown: listing.reason };
  }
  const candidates = [context.sha, ...("base" in trigger ? [trigger.base] : [])].map(at);
  return linting(trigger.head, { kind: "archive", candidates, isOfBase });
}
