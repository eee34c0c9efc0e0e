const QUIET_MS = 1000;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\x1b[K";

/** Counts the files of a long run on one line of a terminal. A short run, a pipe and a file get nothing. */
export class Progress {
  #done = 0;
  #nextDraw = Date.now() + QUIET_MS;
  #isShown = false;

  constructor(private readonly total: number) {}

  advance(): void {
    this.#done++;
    if (Date.now() < this.#nextDraw || !process.stderr.isTTY || process.env.TERM === "dumb") return;
    process.stderr.write(`${CLEAR_LINE}Checked ${this.#done} of ${this.total} files`);
    this.#nextDraw = Date.now() + REDRAW_MS;
    this.#isShown = true;
  }

  /** Makes room for other output. */
  clear(): void {
    if (this.#isShown) process.stderr.write(CLEAR_LINE);
    this.#isShown = false;
  }
}
