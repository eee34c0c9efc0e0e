import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";

/** One Node process to time. */
export interface Run {
  args: string[];
  cwd: string;
  /** The whole environment. Inherited variables can triple Node's start-up, and hide any difference. */
  env?: Record<string, string>;
  /** What a run that worked exits with. By default, 0. */
  exitCode?: number;
  /** Runs before each start, off the clock. */
  prepare?: () => void;
}

export interface Runs {
  subject: Run;
  baseline: Run;
  /** Cleans up, and gives any further measurement. */
  finish?: () => string;
}

const PRINT_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

async function execute({
  args,
  cwd,
  env = {},
  exitCode = 0,
  prepare,
}: Run): Promise<{ milliseconds: number; stderr: string }> {
  prepare?.();
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd, env, stdio: ["ignore", "ignore", "pipe"] });
  const [stderr] = await Promise.all([text(child.stderr), once(child, "close")]);
  const milliseconds = performance.now() - start;
  // A run that fails early would look fast.
  if (child.exitCode !== exitCode) throw new Error(`node ${args.join(" ")} failed.\n${stderr}`);
  return { milliseconds, stderr };
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN;

/** Runs the two in turn, so that a busy moment slows both, and gives the medians. The first pair only warms up. */
export async function timePairs(subject: Run, baseline: Run, count: number) {
  const pairs: { subject: number; baseline: number }[] = [];
  while (pairs.length <= count) {
    pairs.push({ baseline: (await execute(baseline)).milliseconds, subject: (await execute(subject)).milliseconds });
  }
  const timed = pairs.slice(1);
  return {
    ratio: median(timed.map((pair) => pair.subject / pair.baseline)),
    subject: median(timed.map((pair) => pair.subject)),
    baseline: median(timed.map((pair) => pair.baseline)),
  };
}

/** Peak resident memory in MB, from a run of its own, since the probe slows start-up. */
export async function peakMemory(run: Run): Promise<number> {
  const { stderr } = await execute({ ...run, args: ["--import", PRINT_PEAK, ...run.args] });
  return (Number(stderr.trimEnd().split("\n").at(-1)) * 1024) / 1e6;
}
