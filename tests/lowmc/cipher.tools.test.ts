import fc from 'fast-check';
import { createPicnic } from 'picnic-pq';
import { createLowMC, picnic384 } from 'picnic-pq/lowmc';
import { moduleBytes, moduleWithMemoryLimit, withItsMemory } from '../engine/support/modules.ts';
import { toBytes, toVector } from '../model/bytes.ts';
import { drawCipher } from '../model/kit.ts';
import { concat, expectError, hex } from '../support/helpers.ts';
import { describeWithVectors, readVectorFile } from '../support/vectors.ts';
import { kitModule, METHODS, sampleBits } from './inputs.ts';

const L1 = { blockBits: 128, keyBits: 128, sboxes: 10, rounds: 20 };
const scalar = kitModule('scalar');

describeWithVectors("the designers' vectors", () => {
  test.each(METHODS)('match under the method %s', (method) => {
    const instances = JSON.parse(readVectorFile('lowmc.json'));
    expect(instances).toHaveLength(9);
    for (const { cases, ...shape } of instances) {
      const cipher = createLowMC({ ...shape, method });
      const [keys, plaintexts, ciphertexts] = ['key', 'plaintext', 'ciphertext'].map((field) =>
        cases.map((each) => new Uint8Array(Buffer.from(each[field], 'hex'))),
      );
      expect(plaintexts.map((block, at) => cipher.encrypt(block, keys[at]))).toEqual(ciphertexts);
      expect(ciphertexts.map((block, at) => cipher.decrypt(block, keys[at]))).toEqual(plaintexts);
      expect(cipher.encryptBatch(plaintexts, keys)).toEqual(ciphertexts);
    }
  });
});

const between = (min: number, max: number) => fc.noBias(fc.integer({ min, max }));
const layers = fc.oneof(
  fc.record({
    blockBits: fc.oneof(between(3, 16), between(3, 140)),
    linearLayer: fc.constantFrom('standard', 'invertible'),
  }),
  fc
    .tuple(between(4, 35), between(2, 6))
    .map(([w, b]) => ({ blockBits: 2 * b * w, linearLayer: { feistelBranchBits: w } })),
);
const shapes = layers.chain((layer) => {
  const most = Math.floor(layer.blockBits / 3);
  const sboxes = fc.oneof(fc.constantFrom(1, most), between(1, most));
  return fc
    .record({ keyBits: between(1, 140), sboxes, rounds: between(1, 6) })
    .map((rest) => ({ ...layer, ...rest }));
});

test('on random shapes every method equals the model, singly and in batches, and inverts', () => {
  const property = fc.property(shapes, fc.constantFrom(undefined, scalar), (shape, module) => {
    const { blockBits, keyBits } = shape;
    const blocks = [0, 1, 2].map((at) => sampleBits(`block ${at}`, blockBits));
    const keys = [0, 1, 2].map((at) => sampleBits(`key ${at}`, keyBits));
    const model = drawCipher(shape);
    const expected = blocks.map((block, at) =>
      toBytes(model(toVector(block, blockBits), toVector(keys[at], keyBits)), blockBits),
    );
    for (const method of METHODS) {
      const cipher = createLowMC({ ...shape, method, module });
      expect(blocks.map((block, at) => cipher.encrypt(block, keys[at]))).toEqual(expected);
      expect(expected.map((block, at) => cipher.decrypt(block, keys[at]))).toEqual(blocks);
      expect(cipher.encryptBatch(blocks, keys)).toEqual(expected);
      expect(cipher.decryptBatch(expected, keys)).toEqual(blocks);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 120 });
});

test.each([
  { blockBits: 1024, keyBits: 1024, sboxes: 10, rounds: 2 },
  { blockBits: 24, keyBits: 1024, sboxes: 1, rounds: 1000 },
])('the methods agree at the limits %j', (shape) => {
  const [block, key] = [sampleBits('block', shape.blockBits), sampleBits('key', shape.keyBits)];
  const ciphers = METHODS.map((method) => createLowMC({ ...shape, method }));
  for (const cipher of ciphers) {
    expect(ciphers[0].decrypt(cipher.encryptBatch(block, key), key)).toEqual(block);
  }
});

test.each([0, 1, 255, 256, 600])(
  'a batch of %i lies end to end, with many keys or one',
  (count) => {
    const cipher = createLowMC({ blockBits: 129, keyBits: 75, sboxes: 4, rounds: 3 });
    const blocks = Array.from({ length: count }, (_, at) => sampleBits(`block ${at}`, 129));
    const keys = blocks.map((_, at) => sampleBits(`key ${at}`, 75));
    const oneKey = sampleBits('key', 75);
    const each = (keyAt) =>
      hex(concat(...blocks.map((block, at) => cipher.encrypt(block, keyAt(at)))));
    expect(hex(cipher.encryptBatch(concat(...blocks), concat(...keys)))).toBe(
      each((at) => keys[at]),
    );
    expect(hex(cipher.encryptBatch(concat(...blocks), oneKey))).toBe(each(() => oneKey));
  },
);

describe('costs', () => {
  test("the plain constants are those of Chase et al.'s Table 21", () => {
    expect(createLowMC({ ...L1, method: 'plain' }).costs).toMatchObject({
      andGates: 600,
      linearLayerBytes: 40_960,
      roundConstantBytes: 320,
      keyMatrixBytes: 43_008,
      constantBytes: 84_288,
    });
  });

  test("the reduced ones follow Walch's formulas, and only LowMC-I needs no permutation", () => {
    const { costs } = createLowMC({ ...L1, linearLayer: 'invertible' });
    expect(costs).toMatchObject({
      linearLayerBytes: Math.ceil((20 * 128 ** 2 - 19 * 98 ** 2) / 8),
      roundConstantBytes: (128 + 20 * 30) / 8,
      keyMatrixBytes: (128 * 128 + 20 * 30 * 128) / 8,
    });
    expect(createLowMC(L1).costs.linearLayerBytes).toBeGreaterThan(costs.linearLayerBytes);
  });

  test('about half of the entries are XOR gates', () => {
    for (const method of METHODS) {
      const { xorGates, constantBytes } = createLowMC({ ...L1, method }).costs;
      expect(xorGates / (8 * constantBytes)).toBeCloseTo(0.5, 1);
    }
  });
});

test.each([
  [{ blockBits: 2 }, /blockBits .* from 3 to 1024/],
  [{ blockBits: 1025 }, /blockBits/],
  [{ keyBits: 0 }, /keyBits/],
  [{ keyBits: '128' }, /keyBits/],
  [{ rounds: 1001 }, /rounds .* to 1000/],
  [{ rounds: 1.5 }, /whole number/],
  [{ sboxes: 43 }, /1 to 42, as each takes 3 bits/],
  [{ method: 'fast' }, /method/],
  [{ linearLayer: 'feistel' }, /linearLayer/],
  [{ linearLayer: { feistelBranchBits: 2 } }, /from 4 to 32/],
  [{ linearLayer: { feistelBranchBits: 64 } }, /at least 4 branches/],
  [{ linearLayer: { feistelBranchBits: 12 } }, /even number of branches/],
  [{ sBoxes: 1 }, /Unknown option/],
])('the shape %j is refused', (change, message) => {
  expectError(() => createLowMC({ ...L1, ...change }), 'ERR_INVALID_ARGUMENT', message);
});

test('wrong lengths, padding and counts are refused', () => {
  const cipher = createLowMC({ blockBits: 15, keyBits: 9, sboxes: 1, rounds: 1 });
  const [zeros, padded] = [new Uint8Array(2), Uint8Array.of(0, 1)];
  for (const [call, message] of [
    [() => cipher.encrypt(new Uint8Array(3), zeros), /2 bytes/],
    [() => cipher.encrypt(padded, zeros), /block has 15 bits/],
    [() => cipher.decrypt(zeros, padded), /key has 9 bits/],
    [() => cipher.encryptBatch(concat(zeros, padded), zeros), /15 bits/],
    [() => cipher.encryptBatch(new Uint8Array(3), zeros), /multiple of 2/],
    [() => cipher.encryptBatch([zeros, zeros, zeros], [zeros, zeros]), /one key or 3, not 2/],
    [() => cipher.encryptBatch([zeros]), /keys must be bytes/],
  ]) {
    expectError(call, 'ERR_INVALID_ARGUMENT', message);
  }
});

test("the kit's module and Picnic's do not pass for each other", () => {
  const picnic = new WebAssembly.Module(moduleBytes('simd'));
  expectError(() => createLowMC({ ...L1, module: picnic }), 'ERR_INVALID_ARGUMENT', /module/);
  expectError(() => createPicnic({ module: scalar }), 'ERR_INVALID_ARGUMENT', /module/);
});

test('memory that cannot be had is an error', () => {
  const module = moduleWithMemoryLimit(8, 'lowmc-simd');
  expectError(() => createLowMC({ ...picnic384, module }), 'ERR_OUT_OF_MEMORY');
});

test.each(METHODS)('%s leaves the same memory, whatever the key and the block', (method) => {
  const [cipher, memory] = withItsMemory(() => createLowMC({ ...L1, method }));
  for (const operation of [cipher.encrypt, cipher.decrypt, cipher.encryptBatch]) {
    const [first, second] = ['one', 'another'].map((label) => {
      operation(sampleBits(`${label} block`, 128), sampleBits(`${label} key`, 128));
      return Buffer.from(memory.buffer.slice(0));
    });
    expect(first.equals(second)).toBe(true);
  }
});
