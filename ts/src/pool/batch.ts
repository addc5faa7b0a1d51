import { checkFunction, checkSource } from '../arguments/checks.ts';
import { invalidArgument, PicnicError } from '../errors.ts';
import type { Call, CallOptions } from './calls.ts';
import type { Scheduler } from './scheduler.ts';
import { pullEach, type Source } from './source.ts';
import type { ResultOf, Task } from './tasks.ts';

/** How far a batch has come. */
export interface Progress {
  /** How many items are finished. */
  readonly done: number;
  /** How many items there are in all. It is known only if the batch is an array. */
  readonly total: number | undefined;
}

/** How to watch a batch, and how to stop it. */
export interface BatchOptions extends CallOptions {
  /**
   * Called after each item. If it returns a promise, the batch ends only after that. If it throws or
   * rejects, the batch rejects with that error.
   */
  onProgress?: ((progress: Progress) => void) | undefined;
}

/** Beyond this much in copied messages, a batch pulls only enough to keep each worker busy. */
const MAX_BYTES_AHEAD = 16 * 2 ** 20;

/** Pulls items a bounded way ahead of their results, and gathers those in order. */
export async function runBatch<Item, T extends Task>(
  scheduler: Scheduler,
  call: Call,
  source: Source<Item>,
  toTask: (item: Item) => T,
  onProgress: BatchOptions['onProgress'],
): Promise<ResultOf<T>[]> {
  checkSource(source);
  checkFunction(onProgress, 'onProgress');
  const total = Array.isArray(source) ? source.length : undefined;
  const results: ResultOf<T>[] = [];
  let pulled = 0;
  let done = 0;
  let reported = 0;
  let bytesAhead = 0;
  let wake = () => {};
  call.onEnd(() => wake());

  function taskAt(index: number, item: Item): T {
    try {
      return toTask(item);
    } catch (error) {
      return blame(index, error);
    }
  }

  async function finish(task: T, index: number): Promise<void> {
    const bytes = 'message' in task ? task.message.length : 0;
    bytesAhead += bytes;
    results[index] = await scheduler.run(call, task).catch((error) => blame(index, error));
    bytesAhead -= bytes;
    done++;
    const report = call.hasEnded ? undefined : onProgress?.({ done, total });
    // A slow report holds up only the batch's end, and not its work.
    wake();
    await report;
    reported++;
    wake();
  }

  async function waitUntil(condition: () => boolean): Promise<void> {
    while (!call.hasEnded && !condition()) {
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }

  const hasRoom = () =>
    pulled - done < (bytesAhead < MAX_BYTES_AHEAD ? scheduler.appetite : scheduler.size);

  await pullEach(source, call, (item) => {
    finish(taskAt(pulled, item), pulled++).catch((error) => call.fail(error));
    return waitUntil(hasRoom);
  });
  if (total !== undefined && pulled !== total) {
    throw invalidArgument(
      "The batch's array changed its length. Leave it unchanged until the call ends.",
    );
  }
  await waitUntil(() => reported === pulled);
  return results;
}

/** Throws the error with the item's index. No item is to blame for the key, or for a dead worker. */
function blame(index: number, error: unknown): never {
  if (
    !(error instanceof PicnicError) ||
    error.code === 'ERR_INVALID_KEY' ||
    error.code === 'ERR_WORKER_FAILED'
  ) {
    throw error;
  }
  const options = 'cause' in error ? { cause: error.cause } : undefined;
  throw new PicnicError(error.code, `Item ${index} of the batch: ${error.message}`, options);
}
