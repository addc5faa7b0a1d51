import { isErrorNamed } from '../errors.ts';
import { type SourceReader, usedSource } from './reader.ts';

const DISTURBED_IN_NODE = Symbol.for('nodejs.stream.disturbed');

/** Not every browser's streams are async iterable. The lock keeps other readers out. */
export function webStreamReader(stream: ReadableStream): SourceReader {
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
