import { createPool } from 'picnic-pq/pool';
import { hex, sampleBytes, withBitsFlipped } from '../support/helpers.ts';
import { fakePool, turns } from './support/fake-worker.ts';
import { endless, message, secretKey } from './support/inputs.ts';

const extraEntropy = sampleBytes('entropy', 32);
const damagedKey = withBitsFlipped(secretKey, 1);

afterEach(() => jest.restoreAllMocks());

/** Gives the arrays, outside a module's memory, that a secret has since been copied into. */
function watchCopies(): () => Uint8Array[] {
  const secrets = [secretKey, damagedKey, extraEntropy].map(hex);
  const copies: Uint8Array[] = [];
  const { set } = Uint8Array.prototype;
  jest.spyOn(Uint8Array.prototype, 'set').mockImplementation(function (source, offset) {
    set.call(this, source, offset);
    if (this.length <= secretKey.length && this.length === this.buffer.byteLength) {
      copies.push(...(secrets.includes(hex(this)) ? [this] : []));
    }
  });
  return () => copies;
}

const interruptions = {
  'they finish': () => {},
  'they are aborted': ({ controller }) => controller.abort(),
  'the pool closes': ({ pool }) => pool.close(),
  'a worker dies': ({ workers }) => workers[0].die(),
  'posting fails': ({ workers }) =>
    jest.spyOn(workers[0], 'postMessage').mockImplementation(() => {
      throw new Error('could not be cloned');
    }),
};

test.each(Object.keys(interruptions))('calls leave no secret behind when %s', async (name) => {
  const { pool, workers } = await fakePool();
  const controller = new AbortController();
  const options = { extraEntropy, signal: controller.signal };
  const copies = watchCopies();
  const calls = Promise.allSettled([
    pool.sign(message, secretKey, options),
    pool.sign(message, damagedKey, options),
    pool.signBatch([message, message], secretKey, options),
    pool.signBatch([message, 'not bytes'], secretKey, options),
  ]);
  interruptions[name]({ pool, workers, controller });
  await calls;
  await turns(2);

  expect(copies().length).toBeGreaterThanOrEqual(8);
  expect(copies().filter((copy) => copy.some(Boolean))).toEqual([]);
});

test('an inline batch that is cut short leaves no secret behind', async () => {
  const pool = createPool();
  const copies = watchCopies();
  const batch = Promise.allSettled([pool.signBatch(endless(message), secretKey)]);
  await turns(3);
  await Promise.all([pool.close(), batch]);

  expect(copies().length).toBeGreaterThan(1);
  expect(copies().filter((copy) => copy.some(Boolean))).toEqual([]);
});

test('secrets are moved to a worker, not cloned', async () => {
  const { pool, workers } = await fakePool();
  const postMessage = jest.spyOn(workers[0], 'postMessage');
  await pool.sign(message, secretKey, { extraEntropy });

  const [[task], transfer] = postMessage.mock.calls[0];
  expect(transfer).toContain(task.secretKey.buffer);
  expect(transfer).toContain(task.extraEntropy.buffer);
});
