/// <reference lib="esnext.disposable" preserve="true" />
import { platform } from '#workers';
import type { Bytes, FreshBytes } from '../arguments/bytes.ts';
import { checkCount, checkFunction } from '../arguments/checks.ts';
import { checkOptions } from '../arguments/options.ts';
import { chooseEngine } from '../engine/choose.ts';
import type { BackendName } from '../engine/engine.ts';
import type { SignOptions } from '../operations/sign.ts';
import type { VerifyOptions } from '../operations/verify.ts';
import { type BatchOptions, runBatch } from './batch.ts';
import { type CallOptions, Calls } from './calls.ts';
import type { PoolWorker } from './runners/link.ts';
import { Scheduler } from './scheduler.ts';
import type { Source } from './source.ts';
import {
  batchItemTask,
  copyContext,
  type SignedMessage,
  signTask,
  verifyTask,
  wipe,
} from './tasks.ts';

export interface PoolOptions {
  /** The most workers to start. The default is one for each processor core. */
  size?: number | undefined;
  /** The backend to use. One asked for by name never falls back to another. */
  backend?: BackendName | undefined;
  /** How many calls may be open beyond `size`, before `ERR_QUEUE_FULL`. The default is 1024. */
  maxQueue?: number | undefined;
  /** Starts the pool's worker script, for when it is not where the pool looks for it. */
  createWorker?: (() => PoolWorker) | undefined;
}

/** Signs and verifies off the calling thread. Every failure is a rejection. */
export interface Pool extends AsyncDisposable {
  readonly size: number;
  /** `'inline'` once it is clear that no worker can start. */
  readonly mode: 'workers' | 'inline';
  /** Why the last worker failed to start, or `undefined` if it did start. */
  readonly startError: unknown;

  /** Signs a message. Pass a `context` whenever someone else chooses the bytes. */
  sign(message: Bytes, secretKey: Bytes, options?: SignOptions & CallOptions): Promise<FreshBytes>;

  /** Whether the signature is valid. A malformed signature is `false`; a malformed key rejects. */
  verify(
    signature: Bytes,
    message: Bytes,
    publicKey: Bytes,
    options?: VerifyOptions & CallOptions,
  ): Promise<boolean>;

  /** A signature for each message, in order. Messages are pulled as workers free up. */
  signBatch(
    messages: Source<Bytes>,
    secretKey: Bytes,
    options?: SignOptions & BatchOptions,
  ): Promise<FreshBytes[]>;

  /** A verdict for each item, in order. An item with a malformed key is `false`. */
  verifyBatch(
    items: Source<SignedMessage>,
    options?: VerifyOptions & BatchOptions,
  ): Promise<boolean[]>;

  /** Rejects every open and later call with `ERR_POOL_CLOSED`, and stops the workers. */
  close(): Promise<void>;
}

const DEFAULT_MAX_QUEUE = 1024;

/** Loads a backend now and starts one worker. The others start when there is work for them. */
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

  const scheduler = new Scheduler(chooseEngine(backend), size, createWorker);
  const calls = new Calls(size + maxQueue);
  const close = () => {
    calls.close();
    return scheduler.stop();
  };
  // Where the symbol is missing, compilers turn `await using` into this registered one.
  const asyncDispose: typeof Symbol.asyncDispose =
    Symbol.asyncDispose ?? Symbol.for('Symbol.asyncDispose');

  return {
    size,
    get mode() {
      return scheduler.mode;
    },
    get startError() {
      return scheduler.startError;
    },
    ...singleCalls(calls, scheduler),
    ...batchCalls(calls, scheduler),
    close,
    [asyncDispose]: close,
  };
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
