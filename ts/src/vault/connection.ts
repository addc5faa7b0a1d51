/** The page's side of one worker. */

import { claimWorker } from '../arguments/claim.ts';
import { PicnicError } from '../errors.ts';
import { startDeadline } from '../runtime/deadline.ts';
import type { Call, Operations, Reply } from './protocol.ts';

interface Waiter {
  resolve(result: unknown): void;
  reject(error: PicnicError): void;
}

function vaultUnavailable(cause: unknown): PicnicError {
  return new PicnicError(
    'ERR_VAULT_UNAVAILABLE',
    "The vault's worker did not start. It needs a browser, and its script picnic-pq/vault/worker " +
      'must be served and allowed. If your bundler drops it, pass createWorker.',
    { cause },
  );
}

export class Connection {
  readonly #worker: Worker;
  readonly #waiters: Waiter[] = [];
  #hasStarted = false;
  #failure: PicnicError | undefined;

  constructor(createWorker: () => Worker, vaultName: string) {
    try {
      this.#worker = claimWorker(createWorker());
      this.#worker.addEventListener('message', ({ data }) => this.#settle(data));
      this.#worker.addEventListener('messageerror', (event) => this.#fail(event));
      this.#worker.addEventListener('error', (event) => {
        event.preventDefault();
        this.#fail(event);
      });
      this.#worker.postMessage(vaultName);
    } catch (cause) {
      throw vaultUnavailable(cause);
    }
    const cancelDeadline = startDeadline(() => this.#fail(new Error('It did not answer.')));
    this.#waiters.push({
      resolve: () => {
        cancelDeadline();
        this.#hasStarted = true;
      },
      reject: cancelDeadline,
    });
  }

  get isOpen(): boolean {
    return this.#failure === undefined;
  }

  /** The bytes among the request's values are moved to the worker, so they must be copies. */
  call<Name extends keyof Operations>(
    name: Name,
    request: Parameters<Operations[Name]>[0],
  ): ReturnType<Operations[Name]> {
    const buffers = Object.values(request).flatMap((value) =>
      value instanceof Uint8Array ? [value.buffer] : [],
    );
    return new Promise((resolve, reject) => {
      this.#worker.postMessage({ name, request } satisfies Call, buffers);
      this.#waiters.push({ resolve, reject });
    }) as ReturnType<Operations[Name]>;
  }

  end(reason: PicnicError): void {
    this.#failure ??= reason;
    this.#worker.terminate();
    for (const { reject } of this.#waiters.splice(0)) {
      reject(reason);
    }
  }

  #settle(reply: Reply): void {
    const waiter = this.#waiters.shift();
    if ('code' in reply) {
      const { code, message, ...details } = reply;
      waiter?.reject(Object.assign(new PicnicError(code, message), details));
    } else {
      waiter?.resolve(reply.result);
    }
  }

  #fail(cause: unknown): void {
    const message = "The vault's worker stopped. No key is lost, but all are locked.";
    this.end(
      this.#hasStarted
        ? new PicnicError('ERR_WORKER_FAILED', message, { cause })
        : vaultUnavailable(cause),
    );
  }
}
