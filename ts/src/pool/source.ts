import { unclaim } from '../arguments/claim.ts';
import { checkStep, claimIterator, isBuiltIn, openAsyncIterator } from '../sources/iterator.ts';
import { closeLater, hasMethod, type Step } from '../sources/reader.ts';
import { openStream } from '../sources/stream.ts';
import type { Call } from './calls.ts';

/** The items of a batch: an array, any other iterable, or an async iterable such as a stream. */
export type Source<Item> = Iterable<Item> | AsyncIterable<Item>;

interface BatchReader {
  read(): Step | Promise<Step>;
  close(): unknown;
}

/**
 * Gives each item to `take`, and waits for that before it pulls the next. Unlike `for await`, it
 * lets no other code run between a synchronous source and `take`, which could change the item's
 * buffer. It also closes the source as soon as the call ends, even while waiting for it.
 */
export async function pullEach<Item>(
  source: Source<Item>,
  call: Call,
  take: (item: Item) => Promise<void>,
): Promise<void> {
  const reader: BatchReader = openStream(source) ?? openIterable(source, call);
  let isExhausted = false;
  call.onEnd(() => {
    if (!isExhausted) {
      closeLater(reader.close);
    }
  });

  while (!call.hasEnded) {
    const answer = reader.read();
    const next = 'then' in answer ? await answer : answer;
    if (next.done) {
      isExhausted = true;
      return;
    }
    if (!call.hasEnded) {
      await take(next.value as Item);
    }
  }
}

function openIterable(source: Source<unknown>, call: Call): BatchReader {
  if (hasMethod(source, Symbol.asyncIterator)) {
    const iterator = (source as AsyncIterable<unknown>)[Symbol.asyncIterator]();
    const reader = openAsyncIterator(iterator);
    allowReuseAfter(call, iterator);
    return reader;
  }
  const iterator = (source as Iterable<unknown>)[Symbol.iterator]();
  claimIterator(iterator);
  allowReuseAfter(call, iterator);
  return { read: () => checkStep(iterator.next()), close: () => iterator.return?.() };
}

/** A hand-written iterator may be a queue that is filled again, or may start again. */
function allowReuseAfter(call: Call, iterator: object): void {
  if (!isBuiltIn(iterator)) {
    call.onEnd(() => unclaim(iterator));
  }
}
