import { claim } from '../arguments/claim.ts';
import { invalidArgument } from '../errors.ts';
import { asOnlyReader, claimNodeStream, isNodeStream } from './node-stream.ts';
import { hasMethod, type SourceReader, type Step, usedSource } from './reader.ts';

/** A generator that has run once gives nothing more, which would pass for an empty source. */
export function claimIterator(iterator: object): void {
  if (!hasMethod(iterator, 'next')) {
    throw invalidArgument("The source's iterator must be an object with a next() method.");
  }
  if (!claim(iterator)) {
    throw usedSource();
  }
}

export function openAsyncIterator(iterator: AsyncIterator<unknown>): SourceReader {
  claimIterator(iterator);
  // Each iterator of a Node stream is a new generator, but it names its stream.
  const { stream } = iterator as { stream?: unknown };
  if (isBuiltIn(iterator) && isNodeStream(stream)) {
    claimNodeStream(stream);
    return asOnlyReader(stream, readerOf(iterator));
  }
  return readerOf(iterator);
}

/** A generator, or the iterator of a collection. Unlike a hand-written one, it never starts again. */
export function isBuiltIn(iterator: object): boolean {
  return Symbol.toStringTag in iterator;
}

export function readerOf(iterator: AsyncIterator<unknown>): SourceReader {
  return { read: async () => checkStep(await iterator.next()), close: () => iterator.return?.() };
}

/** A promise is what an async iterator gives when it is passed off as a synchronous one. */
export function checkStep(step: unknown): Step {
  if (Object(step) !== step || hasMethod(step, 'then')) {
    throw invalidArgument("The source's next() must give an object: { done, value }.");
  }
  const { done, value } = step as Step;
  return { done, value };
}
