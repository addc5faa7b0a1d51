/**
 * An iterable may start afresh for each reader, or only wrap a stream that can be read once. Calls
 * that share one read it in turn, so that the second kind shows itself: it gives the first call
 * everything and the next nothing. Side by side, each would get a part, and neither could tell.
 */

import { openAsyncIterator } from '../sources/iterator.ts';
import { ignore, type SourceReader, usedSource } from '../sources/reader.ts';

/** Resolves when every call so far has finished with the iterable. */
const whenFree = new WeakMap<object, Promise<void>>();
const haveGiven = new WeakSet<object>();

export function iterableReader(iterable: AsyncIterable<unknown>): SourceReader {
  const reader = openAsyncIterator(iterable[Symbol.asyncIterator]());
  const turn = queueFor(iterable);
  let isEmpty = true;
  let isClosed = false;
  return {
    async read() {
      await turn.start;
      const step = isClosed ? { done: true } : await reader.read();
      if (step.done) {
        turn.end();
        if (isEmpty && haveGiven.has(iterable)) {
          throw usedSource();
        }
      } else {
        isEmpty = false;
        haveGiven.add(iterable);
      }
      return step;
    },
    close() {
      isClosed = true;
      turn.end();
      return reader.close();
    },
  };
}

function queueFor(iterable: object): { start: Promise<void>; end(): void } {
  const start = whenFree.get(iterable) ?? Promise.resolve();
  let end = ignore;
  const ended = new Promise<void>((resolve) => {
    end = resolve;
  });
  whenFree.set(
    iterable,
    start.then(() => ended),
  );
  return { start, end };
}
