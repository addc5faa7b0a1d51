/** Reads a document from wherever it comes, a chunk at a time. */

import { type Bytes, toBytes } from '../arguments/bytes.ts';
import { invalidArgument } from '../errors.ts';

export type DocumentSource = Bytes | Blob | ReadableStream<Bytes> | AsyncIterable<Bytes>;

export interface Reader {
  /** Undefined for a stream. */
  readonly total: number | undefined;
  /** A chunk is good only until the next read. */
  read(): Promise<{ done?: boolean; value?: unknown }>;
  close(): unknown;
}

interface NodeStream extends AsyncIterable<unknown> {
  readonly readableDidRead?: boolean;
  on(event: 'error', listener: () => void): unknown;
  destroy(): unknown;
}

/** A generator that has run once gives nothing more, which would pass for an empty document. */
const usedIterators = new WeakSet<object>();

const BUFFER_BYTES = 2 ** 20;

const ignore = (): void => {};

/** Runs `use`, and then closes the source, even if it was never read. */
export async function withReader<Result>(
  source: DocumentSource,
  use: (reader: Reader) => Promise<Result>,
): Promise<Result> {
  const reader = open(source);
  try {
    return await use(reader);
  } finally {
    // Not awaited: a stalled source may never answer, and the outcome is settled already.
    Promise.resolve().then(reader.close).catch(ignore);
  }
}

/** Goes by shape, since a source may come from another realm. */
function open(source: DocumentSource): Reader {
  const has = (method: PropertyKey) => typeof Object(source)[method] === 'function';
  if (has('stream') && has('arrayBuffer')) {
    return blobReader(source as Blob);
  }
  if (has('getReader')) {
    return webReader(source as ReadableStream, undefined);
  }
  if (has('on') && has('destroy') && has(Symbol.asyncIterator)) {
    return nodeReader(source as unknown as NodeStream);
  }
  if (has(Symbol.asyncIterator)) {
    const iterator = (source as AsyncIterable<unknown>)[Symbol.asyncIterator]();
    if (usedIterators.has(iterator)) {
      throw usedStream();
    }
    usedIterators.add(iterator);
    return { total: undefined, read: () => iterator.next(), close: () => iterator.return?.() };
  }
  const bytes = toBytes(source, 'A document that is no Blob, stream or async iterable');
  const chunks = [bytes].values();
  return { total: bytes.length, read: async () => chunks.next(), close: ignore };
}

/** Reuses one buffer. Chromium lets over 100 MB of fresh chunks pile up before it collects them. */
function blobReader(blob: Blob): Reader {
  const stream = blob.stream();
  const total = blob.size;
  const filler = total > BUFFER_BYTES ? fillerOf(stream) : undefined;
  if (!filler) {
    return webReader(stream, total);
  }
  let buffer = new ArrayBuffer(BUFFER_BYTES);
  let remaining = total;
  let rest: ReadableStreamDefaultReader | undefined;
  return {
    total,
    async read() {
      if (rest) {
        return rest.read();
      }
      const next = await filler.read(new Uint8Array(buffer));
      buffer = next.value?.buffer ?? buffer;
      remaining -= next.value?.length ?? 0;
      // A source that closes without answering its pending read would leave that read hanging.
      if (remaining <= 0) {
        filler.releaseLock();
        rest = stream.getReader();
      }
      return next;
    },
    close: () => (rest ?? filler).cancel(),
  };
}

/** Undefined where the stream cannot fill a buffer of ours. */
function fillerOf(stream: ReadableStream): ReadableStreamBYOBReader | undefined {
  try {
    return stream.getReader({ mode: 'byob' });
  } catch {
    return undefined;
  }
}

/** Not every browser's streams are async iterable. */
function webReader(stream: ReadableStream, total: number | undefined): Reader {
  if (stream.locked || isDisturbed(stream)) {
    throw usedStream();
  }
  const reader = stream.getReader();
  return { total, read: () => reader.read(), close: () => reader.cancel() };
}

/** Only the Fetch API tells whether a stream has been read from. */
function isDisturbed(stream: ReadableStream): boolean {
  try {
    return typeof Response === 'function' && new Response(stream).bodyUsed;
  } catch {
    return true;
  }
}

function nodeReader(stream: NodeStream): Reader {
  if (stream.readableDidRead) {
    throw usedStream();
  }
  // An error before the first read would end the process. The iterator still reports it.
  stream.on('error', ignore);
  const iterator = stream[Symbol.asyncIterator]();
  return { total: undefined, read: () => iterator.next(), close: () => stream.destroy() };
}

function usedStream(): Error {
  return invalidArgument('The stream has been read from already. Open the document again.');
}
