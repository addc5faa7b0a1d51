/// <reference types="node" />
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Platform } from './platform.ts';

/** node.mts, for the build that has no `import.meta`. */
export const platform: Platform = {
  countCores: availableParallelism,
  createWorker: () => new Worker(join(__dirname, 'picnic-node-worker.cjs'), { execArgv: [] }),
};
