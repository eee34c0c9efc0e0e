import { expect, onTestFinished, test, vi } from "vitest";
import { PacedTask } from "../src/paced-task.ts";

/** When each run starts, for a task that is always wanted and may take a tenth of the time. */
async function startsOf(durations) {
  vi.useFakeTimers({ toFake: ["setTimeout", "performance"] });
  onTestFinished(() => vi.useRealTimers());
  const starts = [];
  const task = new PacedTask({ share: 0.1, leastDelayMs: 100 }, async () => {
    const runs = starts.push(performance.now());
    await new Promise((resolve) => setTimeout(resolve, durations[runs - 1]));
    if (runs < durations.length) task.request();
  });
  task.request();
  await vi.runAllTimersAsync();
  return starts;
}

test("a task that is always slow keeps to its share of the time", async () => {
  const starts = await startsOf([50, 50, 50, 50, 50]);
  expect(starts.at(-1) - starts.at(-2)).toBe(500);
});

test("one slow run does not hold up the next", async () => {
  expect((await startsOf([1, 1, 5000, 1, 1])).at(-1)).toBeLessThan(6000);
});
