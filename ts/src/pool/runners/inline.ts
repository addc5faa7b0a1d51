import type { Engine } from '../../engine/engine.ts';
import { nextTurn } from '../../runtime/next-turn.ts';
import { INLINE_CHUNK_COST } from '../cost.ts';
import { type Outcome, perform } from '../perform.ts';
import type { Task } from '../tasks.ts';
import type { Runner } from './runner.ts';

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
