/**
 * Signing and verifying in workers, off the calling thread.
 *
 * @module picnic-pq/pool
 */

export type { BatchOptions, Progress } from './batch.ts';
export type { CallOptions } from './calls.ts';
export { createPool, type Pool, type PoolOptions } from './pool.ts';
export type { SignedMessage } from './tasks.ts';
export type { PoolWorker } from './worker-link.ts';
