/** Hashes a document in one pass, without holding up the event loop. */

import { toBytes } from '../arguments/bytes.ts';
import { checkFunction, checkSignal } from '../arguments/checks.ts';
import { createHash, type Prehash } from '../formats/hashes.ts';
import { nextTurn } from '../next-turn.ts';
import type { Reader } from './source.ts';

/** About a millisecond of hashing. */
const SLICE_BYTES = 2 ** 18;
/** Less than a frame of a page's drawing. */
const TURN_MILLISECONDS = 12;

const CHUNK = 'Each chunk of a document';

export interface Progress {
  /** How many bytes have been hashed. */
  readonly done: number;
  /** The document's length, if it is bytes or a `Blob`. */
  readonly total: number | undefined;
}

export interface ReadingOptions {
  /** Called every 12 ms or so, and at the end. If it throws, the call rejects with that error. */
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

export function checkReadingOptions({ onProgress, signal }: ReadingOptions): void {
  checkFunction(onProgress, 'onProgress');
  checkSignal(signal);
  signal?.throwIfAborted();
}

export async function digestOf(
  reader: Reader,
  algorithm: Prehash,
  { onProgress, signal }: ReadingOptions,
): Promise<Uint8Array> {
  const hash = createHash(algorithm);
  let done = 0;
  let turnStart = performance.now();
  for (;;) {
    const next = await unlessAborted(reader.read(), signal);
    if (next.done) {
      onProgress?.({ done, total: reader.total });
      return hash.digest();
    }
    const chunk = toBytes(next.value, CHUNK);
    // An empty chunk takes one pass, so that an endless run of them still yields.
    for (
      let start = 0, length = chunk.length;
      start === 0 || start < length;
      start += SLICE_BYTES
    ) {
      // The caller may have detached the chunk while we yielded.
      const slice = toBytes(chunk, CHUNK).subarray(start, start + SLICE_BYTES);
      hash.update(slice);
      done += slice.length;
      if (performance.now() - turnStart > TURN_MILLISECONDS) {
        onProgress?.({ done, total: reader.total });
        await unlessAborted(nextTurn(), signal);
        turnStart = performance.now();
      }
    }
  }
}

/** A race with one long-lived promise would keep every chunk in memory. */
export function unlessAborted<Value>(
  work: Promise<Value>,
  signal: AbortSignal | undefined,
): Promise<Value> {
  if (!signal) {
    return work;
  }
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
    if (signal.aborted) {
      abort();
    }
  });
}
