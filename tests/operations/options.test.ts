import fc from 'fast-check';
import { createPicnic, keygen, sign, verify } from 'picnic-pq';
import { swifftx } from 'picnic-pq/lattice';
import { createExperimentalSigner, createFeistel, createLowMC } from 'picnic-pq/lowmc';
import { concat, expectError, hex, sampleBytes, utf8 } from '../support/helpers.ts';

const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: sampleBytes('seed', 32) });
const message = utf8('a message');
const context = utf8('a context');
const signature = sign(message, secretKey, { context });

const callsWithOptions: Record<string, (options: unknown) => unknown> = {
  keygen: (options) => keygen('picnic-L1-FS', options),
  sign: (options) => sign(message, secretKey, options),
  verify: (options) => verify(signature, message, publicKey, options),
  createPicnic: (options) => createPicnic(options),
};

describe.each(Object.entries(callsWithOptions))('the options of %s', (_name, call) => {
  test('may not be mistyped', () => {
    expectError(() => call({ contxt: context }), 'ERR_INVALID_ARGUMENT', /option "contxt"/);
  });

  test('must be an object', () => {
    for (const options of [null, 'context', 1, [], context, context.buffer, new Map()]) {
      expectError(() => call(options), 'ERR_INVALID_ARGUMENT', /must be an object/);
    }
  });
});

test('an option that is undefined counts as absent', () => {
  const plain = sign(message, secretKey, { context: undefined, extraEntropy: undefined });
  expect(verify(plain, message, publicKey)).toBe(true);
});

test('each option is read once, so the value that is checked is the one that is used', () => {
  const shape = { blockBits: 128, keyBits: 128, sboxes: 10, rounds: 20 };
  const calls = [
    [createLowMC, shape],
    [createExperimentalSigner, shape],
    [createFeistel, { blockBits: 64, branchBits: 8 }],
    [(options) => swifftx(message, options), { bits: 512 }],
    [(options) => sign(message, secretKey, options), { context }],
  ];
  for (const [call, options] of calls) {
    const reads: string[] = [];
    const get = (target, name) => {
      reads.push(name);
      return target[name];
    };
    call(new Proxy(options, { get }));
    expect(reads).toEqual([...new Set(reads)]);
  }
});

test('an option that is null is refused', () => {
  const feistel = () => createFeistel({ blockBits: 64, branchBits: 8, module: null });
  expectError(feistel, 'ERR_INVALID_ARGUMENT', /module must be/);
  expectError(() => createPicnic({ module: null }), 'ERR_INVALID_ARGUMENT', /module must be/);
  expectError(() => sign(message, secretKey, { context: null }), 'ERR_INVALID_ARGUMENT');
});

test('a module that may not be started is not called foreign', () => {
  const cause = new EvalError('Forbidden');
  const start = jest.spyOn(WebAssembly, 'Instance').mockImplementation(() => {
    throw cause;
  });
  const error = expectError(() => createPicnic({ module: {} }), 'ERR_BACKEND_UNAVAILABLE');
  start.mockRestore();
  expect(error.cause).toBe(cause);
});

test.each([0, 31, 33])('a seed of %i bytes is refused', (length) => {
  const options = { seed: new Uint8Array(length) };
  expectError(() => keygen('picnic-L1-FS', options), 'ERR_INVALID_ARGUMENT', /32 bytes/);
});

describe('context', () => {
  test('puts a label, its length and itself in front of the message', () => {
    const contexts = fc.uint8Array({ minLength: 1, maxLength: 255, size: 'max' });
    const messageLengths = fc.nat(200_000);

    const property = fc.property(contexts, messageLengths, (context, messageLength) => {
      const message = sampleBytes('message', messageLength);
      const joined = concat(utf8('picnic-pq ctx'), [context.length], context, message);
      const expected = sign(joined, secretKey, { extraEntropy: false });

      expect(hex(sign(message, secretKey, { context, extraEntropy: false }))).toBe(hex(expected));
      expect(verify(expected, message, publicKey, { context })).toBe(true);
    });
    const examples = [
      [new Uint8Array(1), 0],
      [new Uint8Array(255), 1],
    ];
    fc.assert(property, { seed: 1, numRuns: 30, examples });
  });

  test('must be the same for verify', () => {
    expect(verify(signature, message, publicKey, { context })).toBe(true);
    expect(verify(signature, message, publicKey, { context: utf8('b context') })).toBe(false);
    expect(verify(signature, message, publicKey)).toBe(false);
  });

  test('cannot trade bytes with the message', () => {
    const options = { context: utf8('a contex') };
    expect(verify(signature, utf8('ta message'), publicKey, options)).toBe(false);
  });

  test.each([0, 256])('may not have %i bytes', (length) => {
    const options = { context: new Uint8Array(length) };
    expectError(() => callsWithOptions.sign(options), 'ERR_INVALID_ARGUMENT', /1 to 255/);
    expectError(() => callsWithOptions.verify(options), 'ERR_INVALID_ARGUMENT', /1 to 255/);
  });
});
