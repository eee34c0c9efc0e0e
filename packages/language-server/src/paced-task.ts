/** Runs a background task on request, and rests after each run, so that it takes at most a share of the time. */
export class PacedTask {
  #isRequested = false;
  #restsUntil = 0;
  #lastDuration = 0;

  constructor(
    private readonly run: () => void | Promise<void>,
    private readonly share: number,
  ) {}

  /** Requests that come before the run starts are one. */
  request(leastDelay = 0): void {
    if (this.#isRequested) return;
    this.#isRequested = true;
    setTimeout(() => void this.#start(), Math.max(leastDelay, this.#restsUntil - performance.now())).unref();
  }

  async #start(): Promise<void> {
    this.#isRequested = false;
    const start = performance.now();
    await this.run();
    const duration = performance.now() - start;
    // One slow run says little: the machine may have been busy, or asleep.
    this.#restsUntil = start + Math.min(duration, this.#lastDuration) / this.share;
    this.#lastDuration = duration;
  }
}
