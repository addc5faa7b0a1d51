import fc from 'fast-check';
import * as model from '../model/index.ts';
import { allSets, type Parameters, SALT_BYTES } from '../model/parameters.ts';
import { unruhCommitmentBytes } from '../model/zkbpp/commitment.ts';
import { everyBackend } from '../support/backends.ts';
import { hex, sets } from '../support/helpers.ts';

const bytes = (length: number) => fc.uint8Array({ minLength: length, maxLength: length });

/** How many bytes come before the message in the challenge's hash. */
function challengePrefixBytes(set: Parameters): number {
  const blinded = 2 * unruhCommitmentBytes(set, 0) + unruhCommitmentBytes(set, 2);
  const repetition = 3 * (set.blockBytes + set.digestBytes) + blinded;
  return 1 + set.repetitions * repetition + 2 * set.blockBytes + SALT_BYTES;
}

/** Lengths that end the message, or either hash's input, within a byte of a block's end. */
function boundaryLengths(set: Parameters, entropyBytes: number): number[] {
  const rate = set.shake === 'shake128' ? 168 : 136;
  const otherBytes = [
    set.blockBytes,
    3 * set.blockBytes + 2 + entropyBytes,
    challengePrefixBytes(set),
  ];
  return otherBytes.flatMap((other) => [-1, 0, 1].map((off) => 2 * rate - (other % rate) + off));
}

function expectSameSignature(
  set: Parameters,
  seed: Uint8Array,
  message: Uint8Array,
  entropy?: Uint8Array,
) {
  const keys = model.keygen(set.name, seed);
  const expected = model.sign(message, keys.secretKey, entropy);
  for (const picnic of everyBackend) {
    expect(picnic.keygen(set.name, { seed })).toEqual(keys);
    const signature = picnic.sign(message, keys.secretKey, { extraEntropy: entropy ?? false });
    expect(hex(signature)).toBe(hex(expected));
    expect(picnic.verify(expected, message, keys.publicKey)).toBe(true);
  }
}

test('the model has every set', () => {
  expect(allSets.map(({ name }) => name)).toEqual(sets.map(({ name }) => name));
});

describe.each(allSets)('$name equals the model', (set) => {
  // The model is slow at the higher levels, where only the block size differs.
  const numRuns = set.seedBytes === 16 ? 3 : 1;

  test.each([0, 2 * set.seedBytes])(
    'near block boundaries, with %i bytes of entropy',
    (entropyBytes) => {
      const message = fc.constantFrom(...boundaryLengths(set, entropyBytes)).chain(bytes);
      const property = fc.property(bytes(32), message, bytes(entropyBytes), (seed, text, entropy) =>
        expectSameSignature(set, seed, text, entropyBytes > 0 ? entropy : undefined),
      );
      fc.assert(property, { seed: 100 * set.id + entropyBytes, numRuns, endOnFailure: true });
    },
  );
});

describe.each(allSets.filter(({ id }) => id === 10 || id === 11))('$name, for its SHAKE', (set) => {
  test.each([0, ...boundaryLengths(set, 0)])('equals the model on %i bytes', (length) => {
    const property = fc.property(bytes(32), bytes(length), (seed, message) =>
      expectSameSignature(set, seed, message),
    );
    fc.assert(property, { seed: length, numRuns: 1, endOnFailure: true });
  });
});
