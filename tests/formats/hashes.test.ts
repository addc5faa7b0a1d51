import { createHash as createNodeHash } from 'node:crypto';
import fc from 'fast-check';
import { createHash } from '../../ts/src/formats/hashes.ts';
import { createSha512 } from '../../ts/src/formats/platform/sha512-wasm.ts';
import { hex, sampleBytes } from '../support/helpers.ts';

const input = sampleBytes('input', 10_000);

test.each([
  ['SHAKE256', createHash],
  ['SHA-512', createSha512],
  ['SHA3-512', createHash],
])("%s is Node's, wherever its input is cut", (name, create) => {
  const length = fc.oneof(
    fc.nat(200),
    fc.constantFrom(71, 72, 73, 64 * 72 - 1, 64 * 72, 128, 8192, 10_000),
  );
  const property = fc.property(fc.array(length, { maxLength: 4 }), (lengths) => {
    const hashes = [create(name), createNodeHash(name, { outputLength: 64 })];
    for (const hash of hashes) {
      for (const each of lengths) {
        hash.update(input.subarray(0, each));
      }
    }
    expect(hex(hashes[0].digest())).toBe(hex(hashes[1].digest()));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("SHA-512 is Node's, at every length around its padding and at an offset", () => {
  for (let length = 0; length <= 400; length++) {
    const bytes = input.subarray(3, 3 + length);
    const hash = createSha512();
    hash.update(bytes);
    expect(hex(hash.digest())).toBe(createNodeHash('sha512').update(bytes).digest('hex'));
  }
});

test('a copy of a SHA-512 goes on by itself', () => {
  const hash = createSha512();
  hash.update(input.subarray(0, 200));
  const copy = hash.copy();
  copy.update(input.subarray(200, 400));
  expect([hash, copy].map((each) => hex(each.digest()))).toEqual(
    [200, 400].map((end) => createNodeHash('sha512').update(input.subarray(0, end)).digest('hex')),
  );
});
