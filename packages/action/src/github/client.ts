import { setTimeout } from "node:timers/promises";
import { context, getOctokit } from "@actions/github";
import { UserError } from "@agent-card-lint/core";
import * as v from "valibot";
import { attempt } from "../attempt.ts";
import { ApiError, isOutage } from "./api-error.ts";

const MOST_RETRIES = 2;
const MOST_AT_ONCE = 10;
const LONGEST_WAIT_SECONDS = 60;
const LONGEST_REQUEST_MS = 30_000;
const LONGEST_RUN_MS = 5 * 60_000;

export interface Client {
  octokit: ReturnType<typeof getOctokit>;
  repo: { owner: string; repo: string };
}

/** Gives the client, and throws if there is no token. */
export type Connect = () => Client;

/** An error of Octokit's that has an answer behind it. */
const Answered = v.object({ response: v.object({ status: v.number(), headers: v.record(v.string(), v.unknown()) }) });

const timeLeft = (): number => Math.max(0, Math.round(LONGEST_RUN_MS - performance.now()));

/** How many seconds a rate limit asks to wait. None for any other answer. */
function rateLimitWait({ status, headers }: v.InferOutput<typeof Answered>["response"], message: string) {
  if (status !== 403 && status !== 429) return undefined;
  if (headers["retry-after"] !== undefined) return Number(headers["retry-after"]);
  if (headers["x-ratelimit-remaining"] === "0") return Number(headers["x-ratelimit-reset"]) + 1 - Date.now() / 1000;
  return status === 429 || /\brate limit/i.test(message) ? LONGEST_WAIT_SECONDS : undefined;
}

/** Octokit's retry and throttling plugins do the same, but put every request through timers, which cost 25 ms. */
async function withRetries<T>(send: () => T | Promise<T>, isRepeatable: boolean): Promise<T> {
  for (let tries = 1; ; tries++) {
    const result = await attempt(send);
    if (result.reason === undefined) return result.value;
    const response = v.is(Answered, result.error) ? result.error.response : undefined;
    const limitWait = response && rateLimitWait(response, result.reason);
    const error = new ApiError(response?.status, result.reason, limitWait !== undefined);
    const seconds = limitWait ?? (isRepeatable && isOutage(error) ? tries ** 2 : Infinity);
    const mayWait = seconds <= LONGEST_WAIT_SECONDS && seconds * 1000 < timeLeft();
    if (tries > MOST_RETRIES || !mayWait) throw error;
    await setTimeout(Math.max(0, seconds) * 1000);
  }
}

function createClient(token: string): Client {
  const octokit = getOctokit(token);
  const lanes: Promise<unknown>[] = [];
  let sent = 0;
  octokit.hook.wrap("request", (request, options) => {
    const send = () => {
      const signal = AbortSignal.timeout(Math.min(LONGEST_REQUEST_MS, timeLeft()));
      // Octokit sends these very options, whatever is passed on, and all requests share their `request`.
      options.request = { ...options.request, signal };
      return request(options);
    };
    const lane = sent++ % MOST_AT_ONCE;
    const reply = Promise.resolve(lanes[lane]).then(() => withRetries(send, options.request.retries !== 0));
    lanes[lane] = attempt(() => reply);
    return reply;
  });
  return { octokit, repo: context.repo };
}

export function connectWith(token: string | undefined): Connect {
  let client: Client | undefined;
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
