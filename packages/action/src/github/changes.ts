import { UserError } from "@agent-card-lint/core";
import * as v from "valibot";
import { attempt } from "../attempt.ts";
import type { PullRequest, QueueEntry, Trigger } from "../event.ts";
import { isRefusal } from "./api-error.ts";
import { checkPages, checkReply, ObjectId, type GitHubClient, type Connect } from "./client.ts";

const MOST_PULL_FILES = 3000;
const MOST_COMPARED_FILES = 300;

export interface ChangedFile {
  /** None for a deleted file. */
  path: string | undefined;
  /** None for a new file. */
  oldPath: string | undefined;
  /** The id of the new content. */
  blob: string | undefined;
  /** None for a large diff, or a rename alone. */
  patch: string | undefined;
}

/** With a `doubt`, which says why, `files` may lack some changes. */
export interface Changes {
  files: ChangedFile[];
  doubt?: string;
  /** The commit that the changes start from, if the listing told. */
  start?: string;
}

const ListedFile = v.object({
  filename: v.pipe(v.string(), v.nonEmpty()),
  previous_filename: v.nullish(v.string()),
  status: v.picklist(["added", "removed", "modified", "renamed", "copied", "changed", "unchanged"]),
  sha: v.nullish(v.string()),
  patch: v.nullish(v.string()),
});

const ComparedFiles = v.object({
  status: v.picklist(["diverged", "ahead", "behind", "identical"]),
  files: v.optional(v.array(ListedFile)),
});

const MergeBase = v.object({ merge_base_commit: v.object({ sha: ObjectId }) });

const toChangedFile = ({
  filename,
  previous_filename,
  status,
  sha,
  patch,
}: v.InferOutput<typeof ListedFile>): ChangedFile => ({
  path: status === "removed" ? undefined : filename,
  oldPath: status === "added" || status === "copied" ? undefined : (previous_filename ?? filename),
  blob: sha ?? undefined,
  patch: patch ?? undefined,
});

async function compare({ octokit, repo }: GitHubClient, base: string, head: string): Promise<unknown> {
  // Paging is over commits, which are not needed. The first page has all the files that GitHub will give.
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead({
    ...repo,
    basehead: `${base}...${head}`,
    per_page: 1,
  });
  return data;
}

async function changesOfPull({ octokit, repo }: GitHubClient, { number, fileCount }: PullRequest): Promise<Changes> {
  const listed = await checkPages(ListedFile, (paging) =>
    octokit.rest.pulls.listFiles({ ...repo, pull_number: number, ...paging }),
  );
  const files = listed.map(toChangedFile);
  if (files.length >= MOST_PULL_FILES) return { files, doubt: "GitHub lists at most 3,000 files of a pull request." };
  if (fileCount === undefined || fileCount === files.length) return { files };
  return { files, doubt: `GitHub lists ${files.length} changed files, and the event counts ${fileCount}.` };
}

const FORCED: Changes = { files: [], doubt: "A force push rewrote the branch." };

function changesIn({ files: listed }: v.InferOutput<typeof ComparedFiles>): Changes {
  if (!listed) return { files: [], doubt: "GitHub's comparison has no list of files." };
  const files = listed.map(toChangedFile);
  return files.length < MOST_COMPARED_FILES ? { files } : { files, doubt: "GitHub compares at most 300 files." };
}

async function changesBetween(client: GitHubClient, base: string, head: string): Promise<Changes> {
  const compared = checkReply(ComparedFiles, await compare(client, base, head));
  return compared.status === "diverged" || compared.status === "behind" ? FORCED : changesIn(compared);
}

/** An entry that passes can take the entries before it into the branch, so their changes count as its own. */
async function changesOfQueue(client: GitHubClient, { base, branch, head }: QueueEntry): Promise<Changes> {
  if (branch === undefined) return { files: [], doubt: "The event does not name the queue's branch." };
  const reply = await compare(client, branch, head);
  const start = checkReply(MergeBase, reply).merge_base_commit.sha;
  const isMergedAlready = start === head;
  return isMergedAlready
    ? changesBetween(client, base, head)
    : { ...changesIn(checkReply(ComparedFiles, reply)), start };
}

async function askForChanges(trigger: Trigger, connect: Connect): Promise<Changes> {
  switch (trigger.kind) {
    case "pull":
      return changesOfPull(connect(), trigger);
    case "queue":
      return changesOfQueue(connect(), trigger);
    case "push":
      return trigger.isForced ? FORCED : changesBetween(connect(), trigger.base, trigger.head);
    case "new-branch":
      return { files: [], doubt: "The push made a new branch or tag." };
    case "deleted-branch":
      return { files: [] };
    case "other":
      return { files: [], doubt: `The event "${trigger.name}" has no list of changes.` };
  }
}

/** Never fails: a failure is a doubt. */
export async function listChanges(trigger: Trigger, connect: Connect): Promise<Changes> {
  const listing = await attempt(() => askForChanges(trigger, connect));
  if (listing.reason === undefined) return listing.value;
  const permission = trigger.kind === "pull" ? "pull-requests: read" : "contents: read";
  const hint = isRefusal(listing.error) ? ` The job may lack the permission "${permission}".` : "";
  return { files: [], doubt: `The changes could not be listed. ${listing.reason}${hint}` };
}

/** The commit that holds what the change started from. What the base branch gained since is not part of it. */
export async function findStart(trigger: Trigger, connect: Connect): Promise<string> {
  if (trigger.kind === "queue" || trigger.kind === "push") return trigger.base;
  const base = trigger.kind === "pull" ? trigger.base : trigger.kind === "new-branch" && trigger.defaultBranch;
  if (!base) throw new UserError("The event names no earlier commit.");
  return checkReply(MergeBase, await compare(connect(), base, trigger.head)).merge_base_commit.sha;
}
