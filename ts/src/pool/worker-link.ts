// The only place that knows how a Web Worker and a worker thread differ.
import type { Reply } from './serve.ts';

/** A Web Worker, or a `Worker` of `node:worker_threads`. */
export interface PoolWorker {
  /**
   * The pool sends its work through this.
   *
   * @param message The work.
   * @param transfer Buffers to move, and not to copy.
   */
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  /** Ends the worker. Leave this to the pool: in a browser it would not notice, and would hang. */
  terminate(): unknown;
}

interface NodeWorker extends PoolWorker {
  on<Value>(event: string, listener: (value: Value) => void): void;
  ref(): void;
  unref(): void;
}

export function listen(
  worker: PoolWorker,
  onReply: (reply: Reply) => void,
  onFailure: (cause: unknown) => void,
): void {
  if (isNodeWorker(worker)) {
    worker.on('message', onReply);
    worker.on('messageerror', onFailure);
    worker.on('error', onFailure);
    worker.on('exit', (code) => onFailure(new Error(`The worker exited with code ${code}.`)));
    return;
  }
  const webWorker = worker as Worker;
  webWorker.addEventListener('message', ({ data }) => onReply(data));
  webWorker.addEventListener('messageerror', onFailure);
  webWorker.addEventListener('error', (event) => {
    // It is handled here, so the page's own error handlers need not hear of it.
    event.preventDefault();
    onFailure(event);
  });
}

export function keepProcessAlive(worker: PoolWorker, isNeeded: boolean): void {
  if (!isNodeWorker(worker)) {
    return;
  }
  if (isNeeded) {
    worker.ref();
  } else {
    worker.unref();
  }
}

function isNodeWorker(worker: PoolWorker): worker is NodeWorker {
  return 'on' in worker;
}

/** What `#workers` gives. The `imports` of package.json choose the file for each runtime. */
export interface Platform {
  countCores(): number;
  /** Throws where there are no workers. */
  createWorker(): PoolWorker;
}
