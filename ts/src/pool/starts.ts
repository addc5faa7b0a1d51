const PAUSE_MILLISECONDS = 5000;

/**
 * Whether to try starting a worker. Once one has started, the script is good, and a failure is
 * likely a passing shortage of threads or file descriptors. Before that, a failure is final.
 */
export class Starts {
  lastError: unknown;
  #hasSucceeded = false;
  #failedAt: number | undefined;

  get isAllowed(): boolean {
    if (this.#failedAt === undefined) {
      return true;
    }
    // The clock may have been set back.
    return this.#hasSucceeded && Math.abs(Date.now() - this.#failedAt) >= PAUSE_MILLISECONDS;
  }

  succeeded(): void {
    this.#hasSucceeded = true;
    this.lastError = undefined;
  }

  failed(error: unknown): void {
    this.#failedAt = Date.now();
    this.lastError = error;
  }
}
