import type { Engine } from '../../engine/engine.ts';
import { type Outcome, perform } from '../perform.ts';
import type { Task } from '../tasks.ts';
import type { Runner } from './runner.ts';

/** Stands in where no worker can start: one task on this thread for each turn of its event loop. */
export class InlineRunner implements Runner {
  state: Runner['state'] = 'idle';
  readonly chunkLimit = 1;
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

/** A timer is the last resort: browsers stretch it to 4 ms, and to a second in a hidden tab. */
function nextTurn(): Promise<void> {
  const { setImmediate } = globalThis as { setImmediate?: (callback: () => void) => unknown };
  return new Promise((resolve) => {
    if (setImmediate) {
      setImmediate(resolve);
    } else if (typeof MessageChannel === 'function') {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        port1.close();
        resolve();
      };
      port2.postMessage(undefined);
    } else {
      setTimeout(resolve);
    }
  });
}
