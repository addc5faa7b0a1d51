import { createPool, type Pool, type PoolOptions } from 'picnic-pq/pool';
import { chooseEngine } from '../../../ts/src/engine/choose.ts';
import { type Request, serve } from '../../../ts/src/pool/serve.ts';
import type { Task } from '../../../ts/src/pool/tasks.ts';

/**
 * Runs the real worker code on this thread, so that a test can hold it, kill it and look at its
 * memory. Messages are not cloned, so `requests` holds the very bytes that the worker used.
 */
export class FakeWorker extends EventTarget {
  readonly requests: Request[] = [];
  isTerminated = false;
  #isHeld = false;
  #handled = 0;
  #handle: (event: object) => void;

  constructor() {
    super();
    const port = {
      addEventListener: (_type, listener) => {
        this.#handle = listener;
      },
      postMessage: (data) => this.dispatchEvent(Object.assign(new Event('message'), { data })),
    };
    serve(port, ({ backend, module }) => chooseEngine(backend, module));
  }

  get chunks(): Task[][] {
    return this.requests.filter(Array.isArray);
  }

  postMessage(request: Request): void {
    this.requests.push(request);
    setImmediate(() => this.#work());
  }

  terminate(): void {
    this.isTerminated = true;
  }

  hold(): void {
    this.#isHeld = true;
  }

  release(): void {
    this.#isHeld = false;
    this.#work();
  }

  die(): void {
    this.dispatchEvent(new Event('error'));
  }

  #work(): void {
    while (!this.#isHeld && !this.isTerminated && this.#handled < this.requests.length) {
      this.#handle({ data: this.requests[this.#handled++] });
    }
  }
}

/** A pool of fake workers, of which the first is ready. */
export async function fakePool(options: PoolOptions = {}) {
  const workers: FakeWorker[] = [];
  const createWorker = () => workers[workers.push(new FakeWorker()) - 1];
  const pool: Pool = createPool({ size: 1, createWorker, ...options });
  await turns(1);
  return { pool, workers };
}

export async function turns(count: number): Promise<void> {
  for (let turn = 0; turn < count; turn++) {
    await new Promise(setImmediate);
  }
}
