/** A Node stream has no lock, so it is watched for other readers. */

import { claim } from '../arguments/claim.ts';
import { invalidArgument } from '../errors.ts';
import { hasMethod, ignore, type SourceReader, usedSource } from './reader.ts';

/** The optional members are missing from look-alikes, such as streamx and minipass. */
export interface NodeStream extends AsyncIterable<unknown> {
  readonly readableDidRead?: boolean;
  readonly readableFlowing?: boolean | null;
  readonly readableEnded?: boolean;
  readonly readableEncoding?: string | null;
  readonly destroyed?: boolean;
  readonly errored?: unknown;
  listenerCount?(event: 'data' | 'readable'): number;
  on(event: 'data' | 'error' | 'readable', listener: (value: unknown) => void): unknown;
  removeListener(event: 'data' | 'readable', listener: (value: unknown) => void): unknown;
  destroy(): unknown;
}

export function isNodeStream(value: unknown): value is NodeStream {
  return ['on', 'destroy', Symbol.asyncIterator].every((name) => hasMethod(value, name));
}

/** A stream that is refused is left as it is, for its other reader. */
export function claimNodeStream(stream: NodeStream): void {
  if (isUsed(stream) || !claim(stream)) {
    throw usedSource();
  }
  // An error before the first read would end the process. The iterator still reports it.
  stream.on('error', ignore);
}

function isUsed(stream: NodeStream): boolean {
  // One that has failed reports its own error when it is read.
  const isClosed = stream.readableEnded || (stream.destroyed && !stream.errored);
  const hasReader = stream.listenerCount?.('data') || stream.listenerCount?.('readable');
  return Boolean(isClosed || hasReader || stream.readableDidRead || stream.readableFlowing);
}

/** `reader` reads `stream`, and now fails unless it gets all that the stream gives out. */
export function asOnlyReader(stream: NodeStream, reader: SourceReader): SourceReader {
  // A listener would set a look-alike flowing.
  if (stream.readableDidRead === undefined) {
    return reader;
  }
  let given = 0;
  let received = 0;
  const count = (chunk: unknown) => {
    given += sizeOf(chunk);
  };
  // Every read emits 'data', whoever makes it. The first listener keeps the stream from flowing.
  stream.on('readable', ignore);
  stream.on('data', count);
  return {
    async read() {
      checkUndecoded(stream);
      const step = await reader.read();
      received += step.done ? 0 : sizeOf(step.value);
      const hasMissedSome = step.done && received < given;
      if (hasMissedSome || (stream.listenerCount?.('data') ?? 0) > 1) {
        throw usedSource();
      }
      return step;
    },
    close() {
      stream.removeListener('data', count);
      stream.removeListener('readable', ignore);
      return reader.close();
    },
  };
}

function checkUndecoded({ readableEncoding }: NodeStream): void {
  if (readableEncoding) {
    throw invalidArgument('The stream must give bytes, not a string. Open it without an encoding.');
  }
}

function sizeOf(chunk: unknown): number {
  return ArrayBuffer.isView(chunk) ? chunk.byteLength : 1;
}
