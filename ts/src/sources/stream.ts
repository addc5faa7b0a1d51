import { isErrorNamed } from '../errors.ts';
import { readerOf } from './iterator.ts';
import { asOnlyReader, claimNodeStream, isNodeStream, type NodeStream } from './node-stream.ts';
import { hasMethod, type SourceReader, usedSource } from './reader.ts';

const DISTURBED_IN_NODE = Symbol.for('nodejs.stream.disturbed');

interface IncomingRequest extends NodeStream {
  iterator(options: { destroyOnReturn: boolean }): AsyncIterator<unknown>;
  resume(): unknown;
}

/** Undefined for anything but a web stream or a Node stream. */
export function openStream(source: unknown): SourceReader | undefined {
  if (hasMethod(source, 'getReader')) {
    return webStreamReader(source as ReadableStream);
  }
  if (isNodeStream(source)) {
    claimNodeStream(source);
    return asOnlyReader(source, isRequest(source) ? requestReader(source) : plainReader(source));
  }
  return undefined;
}

function plainReader(stream: NodeStream): SourceReader {
  const { read } = readerOf(stream[Symbol.asyncIterator]());
  return { read, close: () => stream.destroy() };
}

/** What a server of `node:http` or `node:http2` is given. A response's `method` is null. */
function isRequest(stream: NodeStream): stream is IncomingRequest {
  const { method } = stream as { method?: unknown };
  const awaitsAnswer = typeof method === 'string' || hasMethod(stream, 'respond');
  return awaitsAnswer && hasMethod(stream, 'iterator');
}

/** To destroy it would cut off the answer. The rest is discarded, as Node does with an unread body. */
function requestReader(request: IncomingRequest): SourceReader {
  const { read, close } = readerOf(request.iterator({ destroyOnReturn: false }));
  return {
    read,
    async close() {
      await close();
      request.resume();
    },
  };
}

/** Not every browser's streams are async iterable. The lock keeps other readers out. */
function webStreamReader(stream: ReadableStream): SourceReader {
  if (stream.locked || isDisturbed(stream)) {
    throw usedSource();
  }
  const reader = stream.getReader();
  return { read: () => reader.read(), close: () => reader.cancel() };
}

/**
 * The standard tells whether a stream has been read from only through `Response`. Node's own mark
 * comes first, because there `Response` is missing under jsdom, and fatal without WebAssembly.
 */
function isDisturbed(stream: ReadableStream): boolean {
  if (DISTURBED_IN_NODE in stream) {
    return Boolean(stream[DISTURBED_IN_NODE]);
  }
  try {
    return typeof Response === 'function' && new Response(stream).bodyUsed;
  } catch (error) {
    if (isErrorNamed(error, 'TypeError')) {
      return true;
    }
    throw error;
  }
}
