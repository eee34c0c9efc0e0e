import * as v from "valibot";
import { attempt } from "../attempt.ts";
import { queuedPullOf, type QueueEntry, type Trigger } from "../event.ts";
import { checkReply, ObjectId, type GitHubClient, type Connect } from "./client.ts";

/** A part of a change, from one commit to a later one, with the labels of the pull request that brought it. */
export interface LabelledRange {
  from: string;
  to: string;
  labels: string[];
}

const Commit = v.object({ sha: ObjectId });
const Commits = v.object({ commits: v.array(v.object({ sha: ObjectId, parents: v.array(Commit) })) });
const Pull = v.object({ labels: v.array(v.object({ name: v.string() })) });
const Refs = v.array(v.object({ ref: v.string(), object: Commit }));

/** The commits that the branch gained, newest first, without those that a merge brought in. GitHub gives 250 at most. */
async function firstParents({ octokit, repo }: GitHubClient, start: string, head: string): Promise<string[]> {
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...repo, basehead: `${start}...${head}` });
  const parents = new Map(checkReply(Commits, data).commits.map(({ sha, parents }) => [sha, parents[0]?.sha]));
  const chain = new Set<string>();
  for (let sha: string | undefined = head; sha !== undefined && !chain.has(sha); sha = parents.get(sha)) chain.add(sha);
  return [...chain];
}

/** GitHub links a queue's commits to no pull request, but each entry has a branch that is named after one. */
async function queuedPulls({ octokit, repo }: GitHubClient, { branch, head, number }: QueueEntry) {
  const { value: refs = [] } = await attempt(async () => {
    const { data } = await octokit.rest.git.listMatchingRefs({
      ...repo,
      ref: `heads/gh-readonly-queue/${branch ?? ""}`,
    });
    return checkReply(Refs, data);
  });
  return new Map([...refs.map(({ ref, object }) => [object.sha, queuedPullOf(ref)] as const), [head, number]]);
}

/** Splits a change by the pull requests in it, newest first: one push or queue entry can hold several. */
export async function labelledRanges(trigger: Trigger, start: string, connect: Connect): Promise<LabelledRange[]> {
  if (trigger.kind === "pull") return [{ from: start, to: trigger.head, labels: trigger.labels }];
  const client = connect();
  const { octokit, repo } = client;
  const queued = trigger.kind === "queue" ? await queuedPulls(client, trigger) : undefined;
  const pullsOf = async (sha: string) => {
    const number = queued?.get(sha);
    if (number !== undefined) return [(await octokit.rest.pulls.get({ ...repo, pull_number: number })).data];
    return (await octokit.rest.repos.listPullRequestsAssociatedWithCommit({ ...repo, commit_sha: sha })).data;
  };

  const { value: chain = [trigger.head] } = await attempt(() => firstParents(client, start, trigger.head));
  // An entry that is rebased has several commits, and only its last has the branch.
  const isOwnParent = (sha: string) => trigger.kind === "queue" && sha === trigger.base;
  const tips = chain.filter((sha) => sha !== start && (!queued || queued.has(sha) || isOwnParent(sha)));
  return Promise.all(
    tips.map(async (to, index) => {
      const pulls = checkReply(v.array(Pull), await pullsOf(to));
      return {
        from: tips[index + 1] ?? start,
        to,
        labels: pulls.flatMap(({ labels }) => labels.map(({ name }) => name)),
      };
    }),
  );
}
