import type { Call } from './calls.ts';

export type Source<Item> = Iterable<Item> | AsyncIterable<Item>;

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
  const isAsync = Symbol.asyncIterator in source;
  const iterator = isAsync ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
  let isExhausted = false;
  call.onEnd(() => {
    if (!isExhausted) {
      // Later, as the source may be what is running. The call's own error is the one to report.
      Promise.resolve()
        .then(() => iterator.return?.())
        .catch(() => {});
    }
  });

  while (!call.hasEnded) {
    const next = isAsync ? await iterator.next() : (iterator.next() as IteratorResult<Item>);
    if (next.done) {
      isExhausted = true;
      return;
    }
    if (!call.hasEnded) {
      await take(next.value);
    }
  }
}
