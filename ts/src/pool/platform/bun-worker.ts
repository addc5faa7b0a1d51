/// <reference types="node" />
import { dirname, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { mainOfBunExecutable } from '../../runtime/bun-executable.ts';
import type { PoolWorker } from '../worker-link.ts';

/** In an executable that Bun compiled, starts the script that is embedded beside the main one. */
export function createWorkerInBunExecutable(): PoolWorker | undefined {
  const main = mainOfBunExecutable();
  return main ? new Worker(join(dirname(main), 'picnic-node-worker.js')) : undefined;
}
