import { getEventListeners } from 'node:events';
import { keygen, verify } from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import { fakePool, turns } from './support/fake-worker.ts';
import {
  badItem,
  endless,
  expectRejection,
  goodItem,
  message,
  publicKey,
  secretKey,
} from './support/inputs.ts';

test('a batch goes out in chunks, and is pulled only a bounded way ahead', async () => {
  const { pool, workers } = await fakePool({ size: 2 });
  const source = endless(badItem);
  let furthestAhead = 0;
  const enough = new Error('enough');
  const onProgress = ({ done }) => {
    furthestAhead = Math.max(furthestAhead, source.pulled - done);
    if (done === 2000) {
      throw enough;
    }
  };
  await expect(pool.verifyBatch(source, { onProgress })).rejects.toBe(enough);
  await pool.close();

  expect(furthestAhead).toBeLessThanOrEqual(64);
  expect(workers).toHaveLength(2);
  expect(workers.flatMap(({ chunks }) => chunks).length).toBeLessThan(2000 / 8);
  expect(source.isClosed).toBe(true);
});

test.each([
  ['a slow set', { publicKey: keygen('picnic3-L3').publicKey }, 2],
  ['long messages', { message: new Uint8Array(2 ** 20) }, 3],
])('chunks are shorter for %s', async (_name, change, longest) => {
  const { pool, workers } = await fakePool();
  await pool.verifyBatch(Array(20).fill({ ...badItem, ...change }));
  expect(Math.max(...workers[0].chunks.map(({ length }) => length))).toBe(longest);
});

test('two batches may fill the same buffer', async () => {
  const { pool } = await fakePool();
  const scratch = new Uint8Array(1);
  function* messages(values: number[]) {
    for (const value of values) {
      yield scratch.fill(value);
    }
  }
  const lists = [
    [1, 2],
    [11, 12],
  ];
  const batches = await Promise.all(lists.map((list) => pool.signBatch(messages(list), secretKey)));
  const values = lists.flat();
  const verdicts = batches
    .flat()
    .map((signature, at) => verify(signature, Uint8Array.of(values[at]), publicKey));
  expect(verdicts).toEqual([true, true, true, true]);
});

test('results keep their order when a later item finishes first', async () => {
  const { pool, workers } = await fakePool({ size: 2 });
  workers[0].hold();
  const onProgress = () => workers[0].release();
  expect(await pool.verifyBatch([goodItem, badItem], { onProgress })).toEqual([true, false]);
});

test('large messages are pulled no further ahead than memory allows', async () => {
  const { pool } = await fakePool();
  const source = endless({ ...badItem, message: new Uint8Array(8 * 2 ** 20) });
  const stop = () => {
    throw new Error(`pulled ${source.pulled}`);
  };
  await expect(pool.verifyBatch(source, { onProgress: stop })).rejects.toThrow('pulled 2');
});

test('a call gets its turn beside an endless batch', async () => {
  const { pool } = await fakePool();
  const batch = expectRejection(pool.verifyBatch(endless(badItem)), 'ERR_POOL_CLOSED');
  await turns(3);
  expect((await pool.sign(message, secretKey)).length).toBeGreaterThan(0);
  await Promise.all([pool.close(), batch]);
});

test('an item does not wait for a slow source to fill a chunk', async () => {
  const { pool } = await fakePool();
  let onFirstResult: () => void;
  const firstResult = new Promise<void>((resolve) => {
    onFirstResult = resolve;
  });
  async function* source() {
    yield badItem;
    await firstResult;
    throw new Error('the source broke');
  }
  const batch = pool.verifyBatch(source(), { onProgress: onFirstResult });
  await expect(batch).rejects.toThrow('the source broke');
});

test('a full queue refuses calls until it has room again', async () => {
  const { pool } = await fakePool({ maxQueue: 1 });
  const accepted = [pool.sign(message, secretKey), pool.verifyBatch([badItem, badItem])];
  await expectRejection(pool.sign(message, secretKey), 'ERR_QUEUE_FULL');
  await Promise.all(accepted);
  expect(await pool.verifyBatch([badItem])).toEqual([false]);
});

test('inline, the event loop turns between short chunks', async () => {
  const itemsByTurn = [0];
  let ticker = setImmediate(function tick() {
    itemsByTurn.unshift(0);
    ticker = setImmediate(tick);
  });
  const onProgress = () => void itemsByTurn[0]++;
  await createPool().verifyBatch(Array(20).fill(badItem), { onProgress });
  clearImmediate(ticker);
  expect(Math.max(...itemsByTurn)).toBe(4);
});

describe('a signal', () => {
  const reason = new Error('no longer wanted');

  test('that is already aborted starts nothing', async () => {
    const source = endless(badItem);
    const signal = AbortSignal.abort(reason);
    await expect(createPool().verifyBatch(source, { signal })).rejects.toBe(reason);
    expect(source.pulled).toBe(0);
  });

  test('ends running, waiting and stalled calls at once, through one listener', async () => {
    const { pool, workers } = await fakePool();
    const controller = new AbortController();
    const { signal } = controller;
    const iterator = { next: () => new Promise(() => {}), return: jest.fn() };
    const stalled = { [Symbol.asyncIterator]: () => iterator };
    workers[0].hold();
    const calls = [
      pool.sign(message, secretKey, { signal }),
      pool.sign(message, secretKey, { signal }),
      pool.verifyBatch(stalled, { signal }),
    ];
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);

    controller.abort(reason);
    expect(await Promise.allSettled(calls)).toEqual(Array(3).fill({ status: 'rejected', reason }));
    expect(getEventListeners(signal, 'abort')).toEqual([]);
    expect(iterator.return).toHaveBeenCalledTimes(1);

    workers[0].release();
    expect(await pool.verifyBatch([badItem])).toEqual([false]);
    expect(workers[0].chunks).toHaveLength(2);
  });

  test('is let go of when the call is over', async () => {
    const { signal } = new AbortController();
    await createPool().sign(message, secretKey, { signal });
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });
});
