import { createHash as createNodeHash } from 'node:crypto';
import fc from 'fast-check';
import { createHash } from '../../ts/src/formats/hashes.ts';
import { hex, sampleBytes } from '../support/helpers.ts';

const input = sampleBytes('input', 10_000);

test.each(['SHAKE256', 'SHA-512', 'SHA3-512'])(
  "%s is Node's, wherever its input is cut",
  (name) => {
    const length = fc.oneof(fc.nat(200), fc.constantFrom(71, 72, 73, 64 * 72 - 1, 64 * 72, 10_000));
    const property = fc.property(fc.array(length, { maxLength: 4 }), (lengths) => {
      const hashes = [createHash(name), createNodeHash(name, { outputLength: 64 })];
      for (const hash of hashes) {
        for (const each of lengths) {
          hash.update(input.subarray(0, each));
        }
      }
      expect(hex(hashes[0].digest())).toBe(hex(hashes[1].digest()));
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  },
);
