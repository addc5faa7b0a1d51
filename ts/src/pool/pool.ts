/// <reference lib="esnext.disposable" preserve="true" />
import { platform } from '#workers';
import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkCount, checkFunction } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { chooseEngine } from '../engine/choose.ts';
import type { BackendName, ConcurrentHashing, Engine, MessageParts } from '../engine/engine.ts';
import { POOL_THREADS, type Threads } from '../operations/concurrent.ts';
import type { SignOptions } from '../operations/sign.ts';
import type { VerifyOptions } from '../operations/verify.ts';
import { type BatchOptions, runBatch } from './batch.ts';
import { type CallOptions, Calls } from './calls.ts';
import { Scheduler } from './scheduler.ts';
import type { Source } from './source.ts';
import {
  batchItemTask,
  copyContext,
  hashTask,
  type SignedMessage,
  signTask,
  verifyTask,
  wipe,
} from './tasks.ts';
import type { PoolWorker } from './worker-link.ts';

/** How many workers a pool has, and what they run. */
export interface PoolOptions {
  /** The most workers to start. The default is one for each processor core. */
  size?: number | undefined;
  /** The backend to use. One asked for by name never falls back to another. */
  backend?: BackendName | undefined;
  /**
   * Once `size + maxQueue` calls are unfinished, further ones reject with `ERR_QUEUE_FULL`. A batch
   * counts as one call. The default is 1024.
   */
  maxQueue?: number | undefined;
  /**
   * Starts a new worker from the script `picnic-pq/pool/worker`. It is needed only if a bundler has
   * moved or dropped that script.
   */
  createWorker?: (() => PoolWorker) | undefined;
}

/**
 * Signs and verifies off the calling thread. Every failure is a rejection. Any call can reject with
 * `ERR_QUEUE_FULL`, `ERR_POOL_CLOSED` or `ERR_WORKER_FAILED`, if too many calls are open, the pool is
 * closed, or a worker died with its work.
 */
export interface Pool extends AsyncDisposable {
  /** The most workers that it starts. */
  readonly size: number;
  /** `'inline'` while no worker can start, so that the work runs on the calling thread. */
  readonly mode: 'workers' | 'inline';
  /** Why the last worker failed to start, or `undefined` if it did start. */
  readonly startError: unknown;

  /**
   * Signs a message. Pass a `context` whenever someone else chooses the bytes.
   *
   * @param message Bytes of any length.
   * @param secretKey The raw key, which names the parameter set.
   * @param options `context`, `extraEntropy` and `signal`.
   * @throws `ERR_INVALID_KEY` if the key is malformed or public, or its halves do not match.
   * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
   * @throws The `signal`'s reason.
   */
  sign(message: Bytes, secretKey: Bytes, options?: SignOptions & CallOptions): Promise<FreshBytes>;

  /**
   * Whether the signature is valid. A malformed signature is `false`; a malformed key rejects.
   * Await it: a promise is truthy.
   *
   * @param signature What `sign` gave.
   * @param message The bytes that were signed.
   * @param publicKey The signer's raw key.
   * @param options `context` and `signal`.
   * @throws `ERR_INVALID_KEY` if the key is malformed or secret.
   * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
   * @throws The `signal`'s reason.
   */
  verify(
    signature: Bytes,
    message: Bytes,
    publicKey: Bytes,
    options?: VerifyOptions & CallOptions,
  ): Promise<boolean>;

  /**
   * A signature for each message, in order.
   *
   * @param messages An iterable or async iterable, which is pulled as workers free up.
   * @param secretKey The raw key. It is copied at the call.
   * @param options `context`, `extraEntropy`, `signal` and `onProgress`.
   * @throws `ERR_INVALID_KEY` if the key is malformed or public, or its halves do not match.
   * @throws `ERR_INVALID_ARGUMENT` for a bad item or option, or a source that was used before.
   * @throws The `signal`'s reason, or the error of the source or of `onProgress`.
   */
  signBatch(
    messages: Source<Bytes>,
    secretKey: Bytes,
    options?: SignOptions & BatchOptions,
  ): Promise<FreshBytes[]>;

  /**
   * A verdict for each item, in order. An item with a malformed key is `false`.
   *
   * @param items An iterable or async iterable, which is pulled as workers free up.
   * @param options `context`, which holds for all items, `signal` and `onProgress`.
   * @throws `ERR_INVALID_ARGUMENT` for a bad item or option, or a source that was used before.
   * @throws The `signal`'s reason, or the error of the source or of `onProgress`.
   */
  verifyBatch(
    items: Source<SignedMessage>,
    options?: VerifyOptions & BatchOptions,
  ): Promise<boolean[]>;

  /** Rejects every open and later call with `ERR_POOL_CLOSED`, and stops the workers. */
  close(): Promise<void>;
}

const DEFAULT_MAX_QUEUE = 1024;

/**
 * Makes a pool that signs and verifies off the calling thread. It loads a backend now and starts
 * one worker, and the others when there is work for them. Where none can start, it works on the
 * calling thread.
 *
 * @param options `size`, `backend`, `maxQueue` and `createWorker`.
 * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
 * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_OUT_OF_MEMORY` if the backend does not load.
 * @example
 * ```js
 * import { keygen } from 'picnic-pq';
 * import { createPool } from 'picnic-pq/pool';
 *
 * const pool = createPool({ size: 2 });
 * const { secretKey, publicKey } = keygen();
 * const message = new TextEncoder().encode('pay 10 to Alice');
 * const signature = await pool.sign(message, secretKey);
 * await pool.verifyBatch([{ signature, message, publicKey }]); // => [true]
 * await pool.close();
 * ```
 */
export function createPool(options: PoolOptions = {}): Pool {
  const {
    size = platform.countCores(),
    backend,
    maxQueue = DEFAULT_MAX_QUEUE,
    createWorker = platform.createWorker,
  } = checkOptions(options, ['size', 'backend', 'maxQueue', 'createWorker']);
  checkCount(size, 'size', 1);
  checkCount(maxQueue, 'maxQueue', 0);
  checkFunction(createWorker, 'createWorker');

  const engine = chooseEngine(backend);
  const scheduler = new Scheduler(engine, size, createWorker);
  const calls = new Calls(size + maxQueue);
  const close = () => {
    calls.close();
    return scheduler.stop();
  };
  // Where the symbol is missing, compilers turn `await using` into this registered one.
  const asyncDispose: typeof Symbol.asyncDispose =
    Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose');

  const single = singleCalls(calls, scheduler);
  const threads: Threads = { ...single, hashing: hashingCalls(calls, scheduler, engine) };

  const pool: Pool = {
    size,
    get mode() {
      return scheduler.mode;
    },
    get startError() {
      return scheduler.startError;
    },
    ...single,
    ...batchCalls(calls, scheduler),
    close,
    [asyncDispose]: close,
  };
  return Object.defineProperty(pool, POOL_THREADS, { value: threads });
}

function singleCalls(calls: Calls, scheduler: Scheduler): Pick<Pool, 'sign' | 'verify'> {
  return {
    async sign(message, secretKey, options = {}) {
      const checked = checkOptions(options, ['context', 'extraEntropy', 'signal']);
      return calls.open(checked.signal, (call) =>
        scheduler.run(call, signTask(message, secretKey, checked)),
      );
    },

    async verify(signature, message, publicKey, options = {}) {
      const { context, signal } = checkOptions(options, ['context', 'signal']);
      return calls.open(signal, (call) =>
        scheduler.run(call, verifyTask({ signature, message, publicKey }, context)),
      );
    },
  };
}

function hashingCalls(calls: Calls, scheduler: Scheduler, { backend }: Engine): ConcurrentHashing {
  const run = (...step: Parameters<typeof hashTask>) =>
    calls.open(undefined, (call) => scheduler.run(call, hashTask(...step)), { isStep: true });
  const absorbSha512 = async (state: Uint8Array, blocks: MessageParts) =>
    state.set(await run('sha512', blocks, state));
  return {
    absorb: async (state, bytes) => state.set(await run('shake256', [bytes], state)),
    absorbSha512: backend === 'wasm-simd' ? absorbSha512 : undefined,
    hashLeaves: (leaves) => run('leaves', [leaves]),
    appetite: 2 * scheduler.size + 2,
  };
}

function batchCalls(calls: Calls, scheduler: Scheduler): Pick<Pool, 'signBatch' | 'verifyBatch'> {
  return {
    async signBatch(messages, secretKey, options = {}) {
      const checked = checkOptions(options, ['context', 'extraEntropy', 'signal', 'onProgress']);
      return calls.open(checked.signal, (call) => {
        // The key and options are checked and copied now, so the caller may wipe its own at once.
        const template = signTask(new Uint8Array(), secretKey, checked);
        call.onEnd(() => wipe(template));
        const toTask = (message: Bytes) => signTask(message, template.secretKey, template);
        return runBatch(scheduler, call, messages, toTask, checked.onProgress);
      });
    },

    async verifyBatch(items, options = {}) {
      const checked = checkOptions(options, ['context', 'signal', 'onProgress']);
      return calls.open(checked.signal, (call) => {
        const context = copyContext(checked.context);
        const toTask = (item: SignedMessage) => batchItemTask(item, context);
        return runBatch(scheduler, call, items, toTask, checked.onProgress);
      });
    },
  };
}
