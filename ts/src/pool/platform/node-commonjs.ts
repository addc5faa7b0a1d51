/// <reference types="node" />
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Platform } from '../worker-link.ts';
import { createWorkerInBunExecutable } from './bun-worker.ts';

/** node.mts, for the build that has no `import.meta`. */
export const platform: Platform = {
  countCores: availableParallelism,
  createWorker: () => createWorkerInBunExecutable() ?? createWorkerFromFile(),
};

function createWorkerFromFile(): Worker {
  // An executable may lie anywhere, and a worker is handed secret keys.
  if (__filename === process.execPath) {
    throw new Error('A single executable runs no script from beside itself. Pass createWorker.');
  }
  return new Worker(join(__dirname, 'picnic-node-worker.cjs'), { execArgv: [] });
}
