import { createPool } from 'picnic-pq/pool';
import { FakeWorker, fakePool, turns } from './support/fake-worker.ts';
import { expectRejection, message, publicKey, signature } from './support/inputs.ts';

const verifyWith = (pool) => pool.verify(signature, message, publicKey);

afterEach(() => jest.useRealTimers());

test('workers start only as they are needed, and share one compiled module', async () => {
  const { pool, workers } = await fakePool({ size: 2, backend: 'wasm-simd' });
  await verifyWith(pool);
  expect(workers).toHaveLength(1);

  await Promise.all([pool, pool, pool, pool].map(verifyWith));
  const [first, second, ...others] = workers.map(({ requests }) => requests[0].module);
  expect(first).toBeInstanceOf(WebAssembly.Module);
  expect(second).toBe(first);
  expect(others).toEqual([]);
});

test('a worker that dies fails only its own call, and is replaced', async () => {
  const { pool, workers } = await fakePool();
  const [running, waiting] = [verifyWith(pool), verifyWith(pool)];
  workers[0].die();

  await expectRejection(running, 'ERR_WORKER_FAILED');
  expect(await waiting).toBe(true);
  expect(workers.map(({ isTerminated }) => isTerminated)).toEqual([true, false]);
  expect(pool.mode).toBe('workers');
});

test('when only some workers start, those do the work and no more are tried at once', async () => {
  const createWorker = jest
    .fn(() => {
      throw new Error('too many threads');
    })
    .mockImplementationOnce(() => new FakeWorker());
  const pool = createPool({ size: 4, createWorker });
  expect(await Promise.all([pool, pool, pool].map(verifyWith))).toEqual([true, true, true]);
  expect(pool.mode).toBe('workers');
  expect(createWorker).toHaveBeenCalledTimes(2);
});

test.each([
  ['fails to load', (worker) => worker.die()],
  ['never answers', () => jest.advanceTimersByTime(10_000)],
])('when the script %s, waiting calls run inline', async (_name, fail) => {
  jest.useFakeTimers({ doNotFake: ['setImmediate'] });
  const worker = new FakeWorker();
  worker.hold();
  const pool = createPool({ size: 1, createWorker: () => worker });
  const verdict = verifyWith(pool);
  expect(pool.mode).toBe('workers');

  fail(worker);
  expect(await verdict).toBe(true);
  expect(pool.mode).toBe('inline');
  expect(pool.startError).toBeDefined();
  expect(worker.isTerminated).toBe(true);
});

test.each([
  ['had a worker leaves inline mode once another can start', true, 'workers'],
  ['never had a worker stays inline', false, 'inline'],
])('a pool that %s', async (_name, hadWorker, mode) => {
  jest.useFakeTimers({ doNotFake: ['setImmediate'] });
  const shortage = new Error('too many open files');
  const first = new FakeWorker();
  const createWorker = jest.fn(() => new FakeWorker());
  if (hadWorker) {
    createWorker.mockReturnValueOnce(first);
  }
  createWorker.mockImplementationOnce(() => {
    throw shortage;
  });
  const pool = createPool({ size: 1, createWorker });
  await turns(1);
  first.die();
  expect(await verifyWith(pool)).toBe(true);
  expect(pool).toMatchObject({ mode: 'inline', startError: shortage });

  jest.advanceTimersByTime(5000);
  expect(await verifyWith(pool)).toBe(true);
  await turns(1);
  expect(pool).toMatchObject({ mode, startError: hadWorker ? undefined : shortage });
  expect(await verifyWith(pool)).toBe(true);
});

test('close rejects open and later calls, and ends a worker once its chunk is done', async () => {
  const { pool, workers } = await fakePool();
  workers[0].hold();
  const open = [verifyWith(pool), verifyWith(pool)];
  const closed = pool[Symbol.asyncDispose]();
  await Promise.all(
    [...open, verifyWith(pool)].map((call) => expectRejection(call, 'ERR_POOL_CLOSED')),
  );
  await turns(2);
  expect(workers[0].isTerminated).toBe(false);

  workers[0].release();
  await Promise.all([closed, pool.close()]);
  expect(workers.map(({ isTerminated }) => isTerminated)).toEqual([true]);
});

test('close does not wait for ever for a worker that has gone silent', async () => {
  const { pool, workers } = await fakePool();
  jest.useFakeTimers({ doNotFake: ['setImmediate'] });
  workers[0].hold();
  const call = expectRejection(verifyWith(pool), 'ERR_POOL_CLOSED');
  const closed = pool.close();
  jest.advanceTimersByTime(10_000);
  await Promise.all([call, closed]);
  expect(workers[0].isTerminated).toBe(true);
});
