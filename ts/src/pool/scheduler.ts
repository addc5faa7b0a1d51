import { claimWorker } from '../arguments/claim.ts';
import type { Engine } from '../engine/engine.ts';
import { PicnicError } from '../errors.ts';
import type { Call } from './calls.ts';
import { CHUNK_COST } from './cost.ts';
import type { Outcome } from './perform.ts';
import { Queue, type Ticket } from './queue.ts';
import { InlineRunner, type Runner, WorkerRunner } from './runners.ts';
import { type ResultOf, type Task, wipe } from './tasks.ts';
import type { PoolWorker } from './worker-link.ts';

const PAUSE_MILLISECONDS = 5000;

/** Hands queued tasks to runners, and starts runners as they are needed. */
export class Scheduler {
  readonly size: number;
  readonly #engine: Engine;
  readonly #createWorker: () => PoolWorker;
  readonly #queue = new Queue();
  readonly #runners = new Set<Runner>();
  readonly #starts = new Starts();
  /** One of the runners, for as long as there is no worker. */
  #inline: InlineRunner | undefined;
  #stopped: Promise<unknown> | undefined;

  constructor(engine: Engine, size: number, createWorker: () => PoolWorker) {
    this.size = size;
    this.#engine = engine;
    this.#createWorker = createWorker;
    this.#startWorker();
    this.#dispatch();
  }

  get mode(): 'workers' | 'inline' {
    return this.#inline ? 'inline' : 'workers';
  }

  get startError(): unknown {
    return this.#starts.lastError;
  }

  /** How many tasks keep every runner busy: a chunk in hand, and the next one waiting. */
  get appetite(): number {
    return 2 * (this.#inline?.chunkCost ?? CHUNK_COST * this.size);
  }

  /** Takes over the task, and the duty to wipe it. */
  async run<T extends Task>(call: Call, task: T): Promise<ResultOf<T>> {
    const outcome = await new Promise<Outcome>((resolve, reject) => {
      this.#queue.add(call, { task, resolve, reject });
      call.onEnd(this.#forget);
      this.#dispatch();
    });
    if ('code' in outcome) {
      throw new PicnicError(outcome.code, outcome.message);
    }
    return outcome.result as ResultOf<T>;
  }

  /** Comes after every call has ended. */
  async stop(): Promise<void> {
    this.#stopped ??= Promise.all([...this.#runners].map((runner) => runner.stop()));
    await this.#stopped;
  }

  readonly #forget = (call: Call): void => {
    this.#queue.drop(call);
    this.#keepProcessAliveIfNeeded();
  };

  #dispatch(): void {
    if (this.#stopped) {
      return;
    }
    for (const runner of this.#runners) {
      if (runner.state === 'idle' && this.#queue.length > 0) {
        const runnerCount = this.#inline ? 1 : this.size;
        this.#runChunk(runner, this.#queue.take(runner.chunkCost, runnerCount));
      }
    }
    while (this.#needsWorker()) {
      this.#startWorker();
    }
    if (this.#runners.size === 0 && !this.#starts.isAllowed) {
      this.#inline = new InlineRunner(this.#engine);
      this.#runners.add(this.#inline);
      this.#dispatch();
    }
    this.#keepProcessAliveIfNeeded();
  }

  async #runChunk(runner: Runner, tickets: Ticket[]): Promise<void> {
    try {
      const outcomes = await runner.run(tickets.map(({ task }) => task));
      tickets.forEach((ticket, index) => {
        ticket.resolve(outcomes[index] as Outcome);
      });
    } catch (error) {
      for (const ticket of tickets) {
        wipe(ticket.task);
        ticket.reject(error);
      }
    }
    this.#dispatch();
  }

  #needsWorker(): boolean {
    if (!this.#starts.isAllowed) {
      return false;
    }
    const starting = [...this.#runners].filter(({ state }) => state === 'starting');
    if (this.#inline) {
      return starting.length === 0;
    }
    return this.#runners.size < this.size && this.#queue.length > starting.length;
  }

  #startWorker(): void {
    const { backend, module } = this.#engine;
    try {
      const runner = new WorkerRunner(claimWorker(this.#createWorker()), {
        setup: { backend, module },
        onReady: this.#onWorkerReady,
        onLost: (hadStarted, cause) => {
          this.#runners.delete(runner);
          if (!hadStarted) {
            this.#starts.failed(cause);
          }
          this.#dispatch();
        },
      });
      this.#runners.add(runner);
    } catch (error) {
      this.#starts.failed(error);
    }
  }

  readonly #onWorkerReady = (): void => {
    this.#starts.succeeded();
    if (this.#inline) {
      this.#runners.delete(this.#inline);
      this.#inline = undefined;
    }
    this.#dispatch();
  };

  #keepProcessAliveIfNeeded(): void {
    for (const runner of this.#runners) {
      runner.keepProcessAlive(runner.state === 'busy' || this.#queue.length > 0);
    }
  }
}

/**
 * Whether to try starting a worker. Once one has started, the script is good, and a failure is
 * likely a passing shortage of threads or file descriptors. Before that, a failure is final.
 */
class Starts {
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
