import { sign, verify } from 'picnic-pq';
import { createPool, type Pool } from 'picnic-pq/pool';
import { sampleBytes, utf8, withBitsFlipped } from '../support/helpers.ts';
import { fakePool } from './support/fake-worker.ts';
import {
  badItem,
  expectRejection,
  goodItem,
  message,
  publicKey,
  secretKey,
  signature,
} from './support/inputs.ts';

const context = utf8('pool test');

describe.each([
  ['workers', async () => (await fakePool({ size: 3 })).pool],
  ['inline', async () => createPool()],
])('in mode %s', (mode, create) => {
  let pool: Pool;

  beforeAll(async () => {
    pool = await create();
  });

  afterAll(() => pool.close());

  test.each([false, sampleBytes('entropy', 32)])('sign equals the root', async (extraEntropy) => {
    const options = { context, extraEntropy };
    expect(await pool.sign(message, secretKey, options)).toEqual(sign(message, secretKey, options));
    expect(pool.mode).toBe(mode);
  });

  test('each signature of a batch is hedged afresh', async () => {
    const [first, second] = await pool.signBatch([message, message], secretKey);
    expect(first).not.toEqual(second);
    expect(verify(second, message, publicKey)).toBe(true);
  });

  test('verify heeds the signature and the context', async () => {
    expect(await pool.verify(signature, message, publicKey)).toBe(true);
    expect(await pool.verify(signature, message, publicKey, { context })).toBe(false);
    expect(await pool.verify(new Uint8Array(1e6), message, publicKey)).toBe(false);
    expect(await pool.verifyBatch([goodItem], { context })).toEqual([false]);
  });

  test('buffers may be reused as soon as the call returns', async () => {
    const inputs = [message.slice(), secretKey.slice(), context.slice()];
    const options = { context: inputs[2], extraEntropy: false };
    const single = pool.sign(inputs[0], inputs[1], options);
    const batch = pool.signBatch([message], inputs[1], options);
    for (const input of inputs) {
      input.fill(0);
    }
    const expected = sign(message, secretKey, { context, extraEntropy: false });
    expect([await single, await batch]).toEqual([expected, [expected]]);
  });

  test('a batch keeps the order of a source that reuses one buffer', async () => {
    async function* counter() {
      for (const buffer = new Uint8Array(1); buffer[0] < 40; buffer[0]++) {
        yield buffer;
      }
    }
    const signatures = await pool.signBatch(counter(), secretKey);
    const verdicts = signatures.map((each, index) => verify(each, Uint8Array.of(index), publicKey));
    expect(verdicts).toEqual(Array(40).fill(true));
  });

  test('a malformed key fails only its item, and progress counts every item', async () => {
    const onProgress = jest.fn();
    const items = [goodItem, { ...goodItem, publicKey: secretKey }, badItem, goodItem];
    expect(await pool.verifyBatch(items, { onProgress })).toEqual([true, false, false, true]);
    expect(onProgress.mock.calls).toEqual([1, 2, 3, 4].map((done) => [{ done, total: 4 }]));
  });

  test('an empty batch is empty', async () => {
    expect(await pool.verifyBatch([])).toEqual([]);
  });

  test('a wrong key keeps its code, wherever it is noticed', async () => {
    await expectRejection(pool.sign(message, withBitsFlipped(secretKey, 1)), 'ERR_INVALID_KEY');
    await expectRejection(pool.verify(signature, message, secretKey), 'ERR_INVALID_KEY');
    await expectRejection(pool.signBatch([], publicKey), 'ERR_INVALID_KEY');
  });

  test.each([
    ['a string', () => pool.sign('text', secretKey)],
    ['a mistyped option', () => pool.verify(signature, message, publicKey, { contxt: context })],
    ['a controller as signal', () => pool.verifyBatch([], { signal: new AbortController() })],
    ['an empty context', () => pool.verifyBatch([], { context: new Uint8Array() })],
    ['short entropy', () => pool.signBatch([], secretKey, { extraEntropy: context })],
    ['one message as a batch', () => pool.signBatch(message, secretKey)],
    ['one item as a batch', () => pool.verifyBatch(goodItem)],
    ['a null item', () => pool.verifyBatch([null])],
    ['an item with a context', () => pool.verifyBatch([{ ...goodItem, context }])],
    ['onProgress that is no function', () => pool.verifyBatch([], { onProgress: true })],
  ])('%s is refused', (_name, call) => expectRejection(call(), 'ERR_INVALID_ARGUMENT'));
});

test.each([{ size: 0 }, { size: 1.5 }, { maxQueue: -1 }, { createWorker: 'x.js' }, { sise: 2 }])(
  'createPool refuses %j',
  (options) => {
    const refusal = expect.objectContaining({ code: 'ERR_INVALID_ARGUMENT' });
    expect(() => createPool(options)).toThrow(refusal);
  },
);

test('the entry exports createPool alone', () => {
  expect(Object.keys(require('picnic-pq/pool'))).toEqual(['createPool']);
});
