/// <reference types="node" />
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Platform } from '../worker-link.ts';
import { createWorkerInBunExecutable } from './bun-worker.ts';

export const platform: Platform = {
  countCores: availableParallelism,
  // The process's own flags are left out: some, such as --input-type, stop a worker from starting.
  createWorker: () =>
    createWorkerInBunExecutable() ??
    new Worker(new URL('./picnic-node-worker.js', import.meta.url), { execArgv: [] }),
};
