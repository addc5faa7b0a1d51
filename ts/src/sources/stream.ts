import { readerOf } from './iterator.ts';
import { asOnlyReader, claimNodeStream, isNodeStream, type NodeStream } from './node-stream.ts';
import { hasMethod, type SourceReader } from './reader.ts';
import { webStreamReader } from './web-stream.ts';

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
