import { createPicnic, keygen, sign } from 'picnic-pq';
import { expectError, hex, sampleBytes, utf8 } from '../support/helpers.ts';
import { moduleWithMemoryLimit, observedPicnic } from './support/modules.ts';

const PAGE_BYTES = 65536;

const seed = sampleBytes('seed', 32);
const message = utf8('a message');
const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed });

afterEach(() => {
  jest.restoreAllMocks();
});

test('a 300 MB message is signed to its last byte, in memory that does not grow', () => {
  const { picnic, memories } = observedPicnic();
  picnic.verify(picnic.sign(message, secretKey), message, publicKey);
  const sizeBefore = memories[0].buffer.byteLength;

  const large = new Uint8Array(300_000_000);
  const signature = picnic.sign(large, secretKey);
  expect(picnic.verify(signature, large, publicKey)).toBe(true);
  large[large.length - 1] = 1;
  expect(picnic.verify(signature, large, publicKey)).toBe(false);

  expect(memories.map((memory) => memory.buffer.byteLength)).toEqual([sizeBefore]);
});

test('verifying takes less memory than signing', () => {
  const keys = keygen('picnic3-L5', { seed });
  const { picnic, memories } = observedPicnic();
  expect(picnic.verify(sign(message, keys.secretKey), message, keys.publicKey)).toBe(true);
  const toVerify = memories[0].buffer.byteLength;
  picnic.sign(message, keys.secretKey);
  expect(memories[0].buffer.byteLength - toVerify).toBeGreaterThan(400_000);
});

test('a message in shared memory is signed as it was when the call began', () => {
  const shared = new Uint8Array(new SharedArrayBuffer(message.length));
  shared.set(message);
  // Stands for another thread that writes between any two reads.
  const { picnic } = observedPicnic({ onRead: () => void shared[0]++ });

  const signature = picnic.sign(shared, secretKey, { extraEntropy: false });

  expect(shared[0]).not.toBe(message[0]);
  expect(hex(signature)).toBe(hex(sign(message, secretKey, { extraEntropy: false })));
});

describe('memory that cannot be had', () => {
  test('for a large set is ERR_OUT_OF_MEMORY, and a smaller set still works', () => {
    const { picnic: unlimited, memories } = observedPicnic();
    unlimited.sign(message, secretKey);
    const pagesForL1 = memories[0].buffer.byteLength / PAGE_BYTES;
    const picnic = createPicnic({ module: moduleWithMemoryLimit(pagesForL1) });
    const large = keygen('picnic-L5-UR');
    const largeSignature = sign(message, large.secretKey);

    expectError(() => picnic.keygen('picnic-L5-UR'), 'ERR_OUT_OF_MEMORY');
    expectError(() => picnic.sign(message, large.secretKey), 'ERR_OUT_OF_MEMORY');
    expectError(() => picnic.verify(largeSignature, message, large.publicKey), 'ERR_OUT_OF_MEMORY');

    expect(Buffer.from(memories[1].buffer).includes(large.secretKey.subarray(1, 9))).toBe(false);
    expect(picnic.verify(picnic.sign(message, secretKey), message, publicKey)).toBe(true);
  });

  test('for the copy of a shared message is ERR_OUT_OF_MEMORY', () => {
    const shared = new SharedArrayBuffer(8);
    const construct = () => {
      throw new RangeError('Array buffer allocation failed');
    };
    const original = ArrayBuffer;
    globalThis.ArrayBuffer = new Proxy(original, { construct });
    try {
      expectError(() => sign(shared, secretKey, { extraEntropy: false }), 'ERR_OUT_OF_MEMORY');
    } finally {
      globalThis.ArrayBuffer = original;
    }
  });
});
