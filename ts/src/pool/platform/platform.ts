import type { PoolWorker } from '../runners/link.ts';

/** What `#workers` gives. The `imports` of package.json choose the file for each runtime. */
export interface Platform {
  countCores(): number;
  /** Throws where there are no workers. */
  createWorker(): PoolWorker;
}
