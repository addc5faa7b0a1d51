import type { Engine } from '../engine/engine.ts';
import { PicnicError } from '../errors.ts';
import { startDeadline } from '../runtime/deadline.ts';
import { nextTurn } from '../runtime/next-turn.ts';
import { CHUNK_COST, INLINE_CHUNK_COST } from './cost.ts';
import { type Outcome, perform } from './perform.ts';
import type { Reply, Request, Setup } from './serve.ts';
import { buffersOf, type Task } from './tasks.ts';
import { keepProcessAlive, listen, type PoolWorker } from './worker-link.ts';

/** Something that does tasks, one chunk at a time. */
export interface Runner {
  readonly state: 'starting' | 'idle' | 'busy' | 'ended';
  /** The most that the tasks of a chunk may cost together. */
  readonly chunkCost: number;
  /** Only when idle. Gives an outcome for each task, or rejects if the runner itself failed. */
  run(tasks: Task[]): Promise<Outcome[]>;
  keepProcessAlive(isNeeded: boolean): void;
  /** Lets the chunk in hand finish first, because finishing is what wipes its secrets. */
  stop(): Promise<void>;
}

/** Stands in where no worker can start: a short chunk on this thread for each turn of its event loop. */
export class InlineRunner implements Runner {
  state: Runner['state'] = 'idle';
  readonly chunkCost = INLINE_CHUNK_COST;
  readonly #engine: Engine;
  #chunk: Promise<Outcome[]> | undefined;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  run(tasks: Task[]): Promise<Outcome[]> {
    this.state = 'busy';
    this.#chunk = nextTurn().then(() => {
      this.state = 'idle';
      return perform(this.#engine, tasks);
    });
    return this.#chunk;
  }

  keepProcessAlive(): void {
    // Waiting for the next turn does so already.
  }

  async stop(): Promise<void> {
    await Promise.allSettled([this.#chunk]);
  }
}

interface Owner {
  readonly setup: Setup;
  onReady(): void;
  onLost(hadStarted: boolean, cause: unknown): void;
}

/** A worker. It gets no task before it says that it is ready, so a failed start loses none. */
export class WorkerRunner implements Runner {
  state: Runner['state'] = 'starting';
  readonly chunkCost = CHUNK_COST;
  readonly #worker: PoolWorker;
  readonly #owner: Owner;
  readonly #cancelStartDeadline: () => void;
  #chunk: Promise<Outcome[]> | undefined;
  #answer: { resolve(outcomes: Outcome[]): void; reject(error: PicnicError): void } | undefined;

  constructor(worker: PoolWorker, owner: Owner) {
    this.#worker = worker;
    this.#owner = owner;
    listen(worker, this.#onReply, this.#onFailure);
    this.#post(owner.setup, []);
    // A wrong script may load without an error and never answer.
    this.#cancelStartDeadline = startDeadline(this.#onSilence);
  }

  run(tasks: Task[]): Promise<Outcome[]> {
    this.state = 'busy';
    this.#chunk = new Promise((resolve, reject) => {
      this.#answer = { resolve, reject };
    });
    // Moved, not cloned: a clone would leave copies of secrets where nobody can wipe them.
    this.#post(tasks, tasks.flatMap(buffersOf));
    return this.#chunk;
  }

  keepProcessAlive(isNeeded: boolean): void {
    if (this.state !== 'ended') {
      keepProcessAlive(this.#worker, isNeeded);
    }
  }

  async stop(): Promise<void> {
    const cancelDeadline = startDeadline(this.#onSilence);
    await Promise.allSettled([this.#chunk]);
    cancelDeadline();
    await this.#end();
  }

  #post(request: Request, transfer: ArrayBuffer[]): void {
    try {
      this.#worker.postMessage(request, transfer);
    } catch (cause) {
      // Later, so that the owner is never called back in the middle of its own call.
      Promise.resolve(cause).then(this.#onFailure);
    }
  }

  readonly #onReply = (reply: Reply): void => {
    if (this.state === 'starting' && reply === 'ready') {
      this.#cancelStartDeadline();
      this.state = 'idle';
      this.#owner.onReady();
    } else if (this.state === 'busy' && Array.isArray(reply)) {
      this.state = 'idle';
      this.#answer?.resolve(reply);
    }
  };

  readonly #onFailure = (cause: unknown): void => {
    if (this.state === 'ended') {
      return;
    }
    const hadStarted = this.state !== 'starting';
    this.#end();
    const message = 'A worker died during this call. The pool replaces it, so call again.';
    this.#answer?.reject(new PicnicError('ERR_WORKER_FAILED', message, { cause }));
    this.#owner.onLost(hadStarted, cause);
  };

  readonly #onSilence = (): void => this.#onFailure(new Error('The worker did not answer.'));

  async #end(): Promise<void> {
    if (this.state !== 'ended') {
      this.state = 'ended';
      this.#cancelStartDeadline();
      await this.#worker.terminate();
    }
  }
}
