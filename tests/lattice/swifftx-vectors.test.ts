import { availableBackends, createLattice } from 'picnic-pq/lattice';
import { SBOX } from '../../scripts/generate/swifftx-constants.ts';
import { concat, hex } from '../support/helpers.ts';
import { describeWithVectors, readVectorFile } from '../support/vectors.ts';
import { MATRICES } from './swifftx-model.ts';
import { monteCarlo } from './swifftx-monte-carlo.ts';

const SIZES = [224, 256, 384, 512];

const read = (name: string) => JSON.parse(readVectorFile(`lattice/swifftx-${name}.json`));
const bytes = (text: string) => Buffer.from(text, 'hex');

describeWithVectors("SWIFFTX's known answers", () => {
  test('pi gives the published matrices, and the S-box is the published one', () => {
    const { A0, A1, A2, sbox } = read('constants');
    expect(MATRICES).toEqual([A0, A1, A2]);
    expect(SBOX).toEqual(sbox);
  });

  describe.each(availableBackends())('on %s', (backend) => {
    const { swifft, swifftx, swifftxCompress } = createLattice({ backend });

    test('SWIFFT and the compression function', () => {
      const { compression } = read('vectors');
      expect(compression).not.toEqual([]);
      const column = (name: string) => compression.map((vector) => vector[name]);
      const blocks = bytes(column('input').join(''));
      const shortened = column('input').map((input) => bytes(input).fill(0, 200));

      expect([...swifft(blocks, { output: 'elements' })]).toEqual(
        column('swifft_A0_elements').flat(),
      );
      for (const matrix of [0, 1, 2]) {
        expect(hex(swifft(blocks, { matrix }))).toBe(column(`swifft_A${matrix}`).join(''));
      }
      expect(hex(swifft(concat(...shortened)))).toBe(column('swifft_A0_first_200_bytes').join(''));
      expect(hex(swifftxCompress(blocks))).toBe(column('output').join(''));
    });

    test.each(['hash', 'hash_bits', 'hash_salted'])('%s', (group) => {
      expect.hasAssertions();
      for (const { msg, bits: length, salt, digest } of read('vectors')[group]) {
        const options = { salt: salt && bytes(salt), unusedBits: -length & 7 };
        for (const [bits, expected] of Object.entries(digest)) {
          expect(hex(swifftx(bytes(msg), { ...options, bits: Number(bits) }))).toBe(expected);
        }
      }
    });

    test.each(SIZES)('1,000 Monte Carlo rounds at %d bits', (bits) => {
      const { seed, digest_after } = read('vectors').monte_carlo;
      const hash = (message: Uint8Array) => swifftx(message, { bits });
      expect(monteCarlo(hash, seed, 1000)).toBe(digest_after[bits][1000]);
    });
  });
});
