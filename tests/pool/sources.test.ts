/** A batch is read by one call, whole and unchanged, and what its callbacks do is heard. */

import { Readable } from 'node:stream';
import { createPool } from 'picnic-pq/pool';
import { FakeWorker, fakePool } from './support/fake-worker.ts';
import { badItem, endless, expectRejection, goodItem, secretKey } from './support/inputs.ts';

const items = [goodItem, badItem, goodItem];
const verdicts = [true, false, true];
const pool = createPool();

const expectRefusal = (outcome: Promise<unknown>) =>
  expectRejection(outcome, 'ERR_INVALID_ARGUMENT');

test.each([
  ['a Node stream', () => Readable.from(items)],
  ['a web stream', () => ReadableStream.from(items)],
  ["an array's iterator", () => items.values()],
  [
    'an async generator',
    async function* () {
      yield* items;
    },
  ],
])('%s serves one batch', async (_, open) => {
  const source = open();
  const first = pool.verifyBatch(source);
  await expectRefusal(pool.verifyBatch(source));
  expect(await first).toEqual(verdicts);
  await expectRefusal(pool.verifyBatch(source));
});

test('a hand-written queue serves one batch after another', async () => {
  const waiting = [...items];
  const queue = {
    [Symbol.iterator]: () => queue,
    next: () => ({ done: waiting.length === 0, value: waiting.shift() }),
  };
  const first = pool.verifyBatch(queue);
  await expectRefusal(pool.verifyBatch(queue));
  expect(await first).toEqual(verdicts);
  expect(await pool.verifyBatch(queue)).toEqual([]);
});

test.each([
  ['shrinks', (array) => array.pop()],
  ['grows', (array) => array.push(badItem)],
])('an array that %s midway is refused', async (_, change) => {
  const array = [...items];
  const batch = pool.verifyBatch(array);
  change(array);
  await expectRefusal(batch);
});

test.each([
  { [Symbol.iterator]: 1 },
  { [Symbol.iterator]: () => null },
  { [Symbol.iterator]: () => ({ next: () => 1 }) },
  { [Symbol.iterator]: () => ({ next: async () => ({ done: true }) }) },
  { [Symbol.asyncIterator]: () => null },
  { [Symbol.asyncIterator]: () => ({ next: async () => undefined }) },
])('broken iterable %# is refused', (source) => expectRefusal(pool.verifyBatch(source)));

test("the last onProgress's rejection rejects the batch", async () => {
  const onProgress = ({ done, total }) =>
    new Promise((resolve, reject) => setImmediate(done < total ? resolve : reject, 'no more'));
  await expect(pool.verifyBatch(items, { onProgress })).rejects.toBe('no more');
});

test('an abort counts even if its event is stopped', async () => {
  const controller = new AbortController();
  controller.signal.addEventListener('abort', (event) => event.stopImmediatePropagation());
  const batch = pool.verifyBatch(items, { signal: controller.signal });
  controller.abort('late');
  await expect(batch).rejects.toBe('late');
});

test('a source that aborts the call as it is opened is closed', async () => {
  const controller = new AbortController();
  const iterator = { next: jest.fn(), return: jest.fn() };
  const source = {
    [Symbol.iterator]() {
      controller.abort('at once');
      return iterator;
    },
  };
  await expect(pool.verifyBatch(source, { signal: controller.signal })).rejects.toBe('at once');
  expect(iterator.return).toHaveBeenCalledTimes(1);
});

test('a getter that detaches a message is refused', async () => {
  const detaching = (message: Uint8Array, value: unknown) => () => {
    structuredClone(message, { transfer: [message.buffer] });
    return value;
  };
  const [signed, verified] = [Uint8Array.of(1), Uint8Array.of(2)];
  const options = Object.defineProperty({}, 'context', { get: detaching(signed, undefined) });
  await expectRefusal(pool.sign(signed, secretKey, options));

  const item = Object.defineProperty({ ...goodItem, message: verified }, 'publicKey', {
    get: detaching(verified, goodItem.publicKey),
  });
  await expectRefusal(pool.verifyBatch([item]));
});

test('a signal whose methods are not functions is refused', async () => {
  const source = endless(badItem);
  const signal = { aborted: false, addEventListener: 1, removeEventListener: 1 };
  await expectRefusal(pool.verifyBatch(source, { signal }));
  expect(source.pulled).toBe(0);
});

test('a worker that createWorker gives twice is used once, so verdicts do not cross', async () => {
  const worker = new FakeWorker();
  const { pool: shared } = await fakePool({ size: 2, createWorker: () => worker });
  expect(await shared.verifyBatch([goodItem, badItem])).toEqual([true, false]);
  expect(shared.startError).toMatchObject({ message: expect.stringMatching(/new worker/) });
});
