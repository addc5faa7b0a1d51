import type { Engine } from '../engine/engine.ts';
import { PicnicError } from '../errors.ts';
import type { Call } from './calls.ts';
import type { Outcome } from './perform.ts';
import { Queue, type Ticket } from './queue.ts';
import { InlineRunner } from './runners/inline.ts';
import type { PoolWorker } from './runners/link.ts';
import type { Runner } from './runners/runner.ts';
import { WORKER_CHUNK_LIMIT, WorkerRunner } from './runners/worker.ts';
import { type ResultOf, type Task, wipe } from './tasks.ts';

/** Hands queued tasks to runners, and starts runners as they are needed. */
export class Scheduler {
  readonly size: number;
  readonly #engine: Engine;
  readonly #createWorker: () => PoolWorker;
  readonly #queue = new Queue();
  readonly #runners = new Set<Runner>();
  #mode: 'workers' | 'inline' = 'workers';
  #canStartWorkers = true;
  #stopped: Promise<void> | undefined;

  constructor(engine: Engine, size: number, createWorker: () => PoolWorker) {
    this.size = size;
    this.#engine = engine;
    this.#createWorker = createWorker;
    this.#startWorker();
    this.#dispatch();
  }

  get mode(): 'workers' | 'inline' {
    return this.#mode;
  }

  /** How many tasks keep every runner busy: a chunk in hand, and the next one waiting. */
  get appetite(): number {
    return this.#mode === 'inline' ? 1 : 2 * WORKER_CHUNK_LIMIT * this.size;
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
  stop(): Promise<void> {
    this.#stopped ??= this.#stopRunners();
    return this.#stopped;
  }

  async #stopRunners(): Promise<void> {
    await Promise.all([...this.#runners].map((runner) => runner.stop()));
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
        this.#runChunk(runner, this.#queue.take(runner.chunkLimit, this.size));
      }
    }
    while (this.#needsWorker()) {
      this.#startWorker();
    }
    if (this.#runners.size === 0 && !this.#canStartWorkers) {
      this.#mode = 'inline';
      this.#runners.add(new InlineRunner(this.#engine));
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
    if (!this.#canStartWorkers || this.#runners.size >= this.size) {
      return false;
    }
    const starting = [...this.#runners].filter(({ state }) => state === 'starting');
    return this.#queue.length > starting.length;
  }

  #startWorker(): void {
    const { backend, module } = this.#engine;
    try {
      const runner = new WorkerRunner(this.#createWorker(), {
        setup: { backend, module },
        onReady: () => this.#dispatch(),
        onLost: (hadStarted) => {
          this.#runners.delete(runner);
          // Retrying a worker that never started would loop. One that did start is replaced.
          this.#canStartWorkers = hadStarted;
          this.#dispatch();
        },
      });
      this.#runners.add(runner);
    } catch {
      this.#canStartWorkers = false;
    }
  }

  #keepProcessAliveIfNeeded(): void {
    for (const runner of this.#runners) {
      runner.keepProcessAlive(runner.state === 'busy' || this.#queue.length > 0);
    }
  }
}
