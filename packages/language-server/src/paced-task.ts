/** Runs a background task on request, and rests after each run, so that it takes at most a share of the time. */
export class PacedTask {
  #isRequested = false;
  #isRunning = false;
  #restsUntil = 0;
  #lastDuration = 0;

  constructor(
    private readonly pace: { share: number; leastDelayMs?: number },
    private readonly run: () => void | Promise<void>,
  ) {}

  /** All requests that come before a run starts are served by that run. */
  request(): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    if (!this.#isRunning) this.#schedule();
  }

  #schedule(): void {
    const delay = Math.max(this.pace.leastDelayMs ?? 0, this.#restsUntil - performance.now());
    setTimeout(() => void this.#start(), delay).unref();
  }

  async #start(): Promise<void> {
    this.#isRequested = false;
    this.#isRunning = true;
    const start = performance.now();
    await this.run();
    this.#finish(start, performance.now() - start);
  }

  #finish(start: number, duration: number): void {
    // One slow run says little: the machine may have been busy, or asleep.
    this.#restsUntil = start + Math.min(duration, this.#lastDuration) / this.pace.share;
    this.#lastDuration = duration;
    this.#isRunning = false;
    if (this.#isRequested) this.#schedule();
  }
}
