/** Hashes a document in one pass, without holding up the event loop. */

import { toBytes } from '../arguments/bytes.ts';
import { checkFunction, checkSignal } from '../arguments/checks.ts';
import { invalidArgument, type PicnicError } from '../errors.ts';
import { createHash, type DigestName } from '../formats/hashes.ts';
import { threadsOf } from '../operations/concurrent.ts';
import type { Pool } from '../pool/index.ts';
import { throwIfAborted, unlessAborted } from '../runtime/abort.ts';
import { nextTurn } from '../runtime/next-turn.ts';
import { type Reader, UnreadChunk } from './source.ts';

/** A few milliseconds of hashing, which is enough to hide a hand-over to another thread. */
const SLICE_BYTES = 2 ** 20;
/** Less than a frame of a page's drawing. */
const TURN_MILLISECONDS = 12;
/** Ends a turn where the clock stands still, as it does in workerd and under fake timers. */
const TURN_BYTES = 2 ** 24;

const CHUNK = 'Each chunk of a document';

/** How much of a document has been read. */
export interface Progress {
  /** How many bytes have been hashed. */
  readonly done: number;
  /** The document's length, if it is bytes or a `Blob`. */
  readonly total: number | undefined;
}

export interface ReadingOptions {
  /**
   * Called about every 12 ms while the document is hashed, and once at the end. It is awaited, and
   * if it throws, the call rejects.
   */
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it rejects the call with the signal's reason. */
  signal?: AbortSignal | undefined;
  /**
   * A pool from `createPool`. Its workers hash, sign and verify, which keeps a page's main thread
   * free. Node does not need one.
   */
  pool?: Pool | undefined;
}

export const READING_OPTIONS = ['onProgress', 'signal', 'pool'] as const;

export function checkReadingOptions({ onProgress, signal }: ReadingOptions): void {
  checkFunction(onProgress, 'onProgress');
  checkSignal(signal);
  throwIfAborted(signal);
}

/** Signers may have chosen different hashes, and a stream can be read only once. */
export async function digestsOf(
  reader: Reader,
  algorithms: DigestName[],
  { onProgress, signal, pool }: ReadingOptions,
): Promise<Map<DigestName, Uint8Array>> {
  const { total } = reader;
  const { hashing } = threadsOf(pool);
  const hashes = Array.from(new Set(algorithms), (name) => ({
    name,
    hash: createHash(name, hashing),
  }));
  let done = 0;
  let turnStart = { time: Date.now(), done };
  const isTurnOver = () =>
    Math.abs(Date.now() - turnStart.time) > TURN_MILLISECONDS ||
    done - turnStart.done >= TURN_BYTES;
  const report = () => unlessAborted(Promise.resolve(onProgress?.({ done, total })), signal);

  async function absorb(value: unknown): Promise<void> {
    const chunk = toBytes(value, CHUNK);
    const { length } = chunk;
    if (total !== undefined && done + length > total) {
      throw changedLength();
    }
    // The caller may detach or resize the chunk whenever we wait.
    const waitFor = async (work: Promise<unknown> | undefined) => {
      await (work && unlessAborted(work, signal));
      if (toBytes(value, CHUNK).length !== length) {
        throw changedLength();
      }
    };
    // An empty chunk takes one pass, so that an endless run of them still yields.
    for (let start = 0; start === 0 || start < length; start += SLICE_BYTES) {
      const slice = chunk.subarray(start, start + SLICE_BYTES);
      for (const { hash } of hashes) {
        if (hash.updateConcurrently) {
          await waitFor(hash.updateConcurrently(slice));
        } else {
          hash.update(slice);
        }
      }
      done += slice.length;
      if (isTurnOver()) {
        await report();
        await waitFor(nextTurn());
        turnStart = { time: Date.now(), done };
      }
    }
  }

  async function absorbUnread({ range, pieces }: UnreadChunk): Promise<void> {
    const [only, another] = hashes;
    if (!another && (await only?.hash.updateFromFile?.(range))) {
      done += range.length;
      return;
    }
    for (const piece of pieces()) {
      await absorb(piece);
    }
  }

  for (;;) {
    const { done: isAtEnd, value } = await unlessAborted(reader.read(), signal);
    if (isAtEnd) {
      break;
    }
    await (value instanceof UnreadChunk ? absorbUnread(value) : absorb(value));
  }
  if (total !== undefined && done !== total) {
    throw changedLength();
  }
  for (const { hash } of hashes) {
    if (hash.settle) {
      await unlessAborted(hash.settle(), signal);
    }
  }
  await report();
  return new Map(hashes.map(({ name, hash }) => [name, hash.digest()]));
}

function changedLength(): PicnicError {
  return invalidArgument(
    'The document is not as long as it was at the call. Leave it unchanged until the call ends.',
  );
}
