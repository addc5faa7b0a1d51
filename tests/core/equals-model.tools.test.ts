import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import * as model from '../model/index.ts';
import { parametersOf } from '../model/parameters.ts';
import { sets } from '../support/helpers.ts';
import { boundaryLengths } from './support/block-boundaries.ts';
import { backends, expectVerdict } from './support/implementations.ts';
import { digestOf } from './support/inputs.ts';

/**
 * The model is slow, so the other sets get one boundary length for each way of signing. These cover
 * both SHAKEs, and digests.json has the boundaries of all.
 */
const SETS_WITH_ALL_LENGTHS = ['picnic-L1-full', 'picnic-L3-full'];

const bytesOfLength = (length: number) => fc.uint8Array({ minLength: length, maxLength: length });

describe.each(sets)('$name', ({ name, id }) => {
  const { seedBytes } = parametersOf(name);

  test('seeded keys equal those of the model', () => {
    const property = fc.property(bytesOfLength(32), (seed) => {
      for (const picnic of backends) {
        expect(picnic.keygen(name, { seed })).toEqual(model.keygen(name, seed));
      }
    });
    fc.assert(property, { seed: id, numRuns: 20 });
  });

  describe.each([
    { mode: 'deterministic', entropyBytes: 0 },
    { mode: 'hedged', entropyBytes: 2 * seedBytes },
  ])('$mode signatures equal those of the model', ({ entropyBytes }) => {
    const boundaries = boundaryLengths(name, entropyBytes);
    const lengths = SETS_WITH_ALL_LENGTHS.includes(name)
      ? boundaries
      : fc.sample(fc.constantFrom(...boundaries), { seed: id + entropyBytes, numRuns: 1 });

    test.each(lengths)('for a message of %i bytes', (length) => {
      const property = fc.property(
        bytesOfLength(32),
        bytesOfLength(length),
        bytesOfLength(entropyBytes),
        (seed, message, entropy) => expectSameSignature(model.keygen(name, seed), message, entropy),
      );
      // Shrinking would take minutes, and smaller bytes say nothing more about a hash.
      fc.assert(property, { seed: 1000 * id + length, numRuns: 1, endOnFailure: true });
    });
  });
});

function expectSameSignature(keys: model.KeyPair, message: Uint8Array, entropy: Uint8Array): void {
  const expected = model.sign(message, keys.secretKey, entropy);
  const extraEntropy = entropy.length > 0 ? entropy : false;
  for (const { backend, sign } of backends) {
    const digest = digestOf(sign(message, keys.secretKey, { extraEntropy }));
    expect({ backend, digest }).toEqual({ backend, digest: digestOf(expected) });
  }
  expectVerdict(true, 'by the model', expected, message, keys.publicKey);
}
