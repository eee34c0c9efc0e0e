import { context, getOctokit } from "@actions/github";
import { UserError } from "@agent-card-lint/core";
import { retry } from "@octokit/plugin-retry";
import { throttling } from "@octokit/plugin-throttling";
import * as v from "valibot";
import { ApiError } from "./api-error.ts";

const MOST_RETRIES = 2;
const LONGEST_WAIT_SECONDS = 60;
const LONGEST_REQUEST_MS = 30_000;
const LONGEST_RUN_MS = 5 * 60_000;

export interface GitHubClient {
  octokit: ReturnType<typeof getOctokit>;
  repo: { owner: string; repo: string };
}

/** Gives the client, and throws if there is no token. */
export type Connect = () => GitHubClient;

/** An error of Octokit's that has an answer behind it. */
const Answered = v.object({ response: v.object({ status: v.number() }) });

/** Every 4xx. The throttling plugin retries those that are rate limits, after the wait that GitHub asks for. */
const CLIENT_ERRORS = Array.from({ length: 100 }, (_, index) => 400 + index);

const timeLeft = (): number => Math.max(0, Math.round(LONGEST_RUN_MS - performance.now()));

const mayWait = (seconds: number, _options: unknown, _octokit: unknown, retries: number): boolean =>
  retries < MOST_RETRIES && seconds <= LONGEST_WAIT_SECONDS && seconds * 1000 < timeLeft();

/** A plugin that gives each try its own time limit. It comes first, so that the other plugins wrap it. */
const timeLimits: Parameters<typeof getOctokit>[2] = (octokit) => {
  octokit.hook.before("request", (options) => {
    const signal = AbortSignal.timeout(Math.min(LONGEST_REQUEST_MS, timeLeft()));
    options.request = { ...options.request, signal, ...(timeLeft() === 0 && NO_RETRY.request) };
  });
};

function createClient(token: string): GitHubClient {
  const options = {
    retry: { retries: MOST_RETRIES, doNotRetry: CLIENT_ERRORS },
    throttle: { onRateLimit: mayWait, onSecondaryRateLimit: mayWait },
  };
  const octokit = getOctokit(token, options, timeLimits, retry, throttling);
  octokit.hook.error("request", (error) => {
    throw new ApiError(v.is(Answered, error) ? error.response.status : undefined, error.message);
  });
  return { octokit, repo: context.repo };
}

export function connectWith(token: string | undefined): Connect {
  let client: GitHubClient | undefined;
  return () => {
    if (token === undefined) throw new UserError('The input "token" is empty.');
    return (client ??= createClient(token));
  };
}

/** For a request that adds something. One that got a 5xx may still have worked, and a blind retry would add it twice. */
export const NO_RETRY = { request: { retries: 0 } };

/** A proxy or an outage page can answer 200 with anything, which must not read as "no files" or "no labels". */
export function checkReply<Schema extends v.GenericSchema>(schema: Schema, reply: unknown): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, reply, { abortEarly: true });
  if (success) return output;
  const place = v.getDotPath(issues[0]);
  throw new UserError(`GitHub's answer does not have the documented shape${place ? ` at "${place}"` : ""}.`);
}

export const ObjectId = v.pipe(v.string(), v.regex(/^[\da-f]{40,64}$/));

/** Every item of a paged list. Octokit's own paging would take an empty answer for an empty page. */
export async function checkPages<Item extends v.GenericSchema>(
  item: Item,
  getPage: (paging: { page: number; per_page: number }) => Promise<{ data: unknown; headers: { link?: string } }>,
): Promise<v.InferOutput<Item>[]> {
  const items: v.InferOutput<Item>[] = [];
  for (let page = 1; ; page++) {
    const { data, headers } = await getPage({ page, per_page: 100 });
    items.push(...checkReply(v.array(item), data));
    if (!headers.link?.includes('rel="next"')) return items;
  }
}
