import { readerOf } from './iterator.ts';
import { asOnlyReader, claimNodeStream, isNodeStream } from './node-stream.ts';
import { hasMethod, type SourceReader } from './reader.ts';
import { webStreamReader } from './web-stream.ts';

/** Undefined for anything but a web stream or a Node stream. */
export function openStream(source: unknown): SourceReader | undefined {
  if (hasMethod(source, 'getReader')) {
    return webStreamReader(source as ReadableStream);
  }
  if (isNodeStream(source)) {
    claimNodeStream(source);
    const { read } = readerOf(source[Symbol.asyncIterator]());
    return asOnlyReader(source, { read, close: () => source.destroy() });
  }
  return undefined;
}
