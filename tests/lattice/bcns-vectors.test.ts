import { availableBackends, createLattice } from 'picnic-pq/lattice';
import { bytesOfDraws, bytesOfNoise, CDF, decode, encode, N, SAMPLE_BYTES } from '../model/bcns.ts';
import { concat, hex, sampleBytes } from '../support/helpers.ts';
import { describeWithVectors, readVectorFile } from '../support/vectors.ts';
import { partsOn } from './bcns-parts.ts';

const read = (name: string) => JSON.parse(readVectorFile(`lattice/bcns-${name}.json`));
const bytes = (text: string) => Buffer.from(text, 'hex');
const NOISE_NAMES = ['s', 'e', 's1', 'e1', 'e2'];

/** The authors' code negates mod 2^32, which in the ring is off by one. */
const asReference = (noise: number[]) => noise.map((value) => (value < 0 ? value + 1 : value));
const everywhere = (value: number) => encode(Array(N).fill(value));
const allBits = (bit: number) => new Uint8Array(N / 8).fill(255 * bit);

describeWithVectors('BCNS', () => {
  test('the noise table is the published one', () => {
    expect(CDF).toEqual(read('constants').cdf.map((entry: string) => BigInt(`0x${entry}`)));
  });

  describe.each(availableBackends())('%s', (backend) => {
    const { bcns } = createLattice({ backend });
    const parts = partsOn(backend);

    test('exchanges', () => {
      const { exchange } = read('vectors');
      expect(exchange).toHaveLength(5);
      for (const known of exchange) {
        const a = bytes(known.a === 'default' ? read('constants').a : known.a);
        const tape = sampleBytes(known.tape_label, bcns.lengths.seed + bcns.lengths.coins);
        const isFlawed = known.negation === 'reference';
        for (const [at, name] of NOISE_NAMES.entries()) {
          const random = tape.subarray(at * SAMPLE_BYTES, (at + 1) * SAMPLE_BYTES);
          const noise = parts.sample(random);
          expect(isFlawed ? asReference(noise) : noise).toEqual(known[name]);
          if (isFlawed) {
            random.set(bytesOfNoise(known[name]));
          }
        }
        expect(hex(tape.subarray(5 * SAMPLE_BYTES))).toBe(known.dbl_bits);

        const seed = tape.subarray(0, bcns.lengths.seed);
        const coins = tape.subarray(bcns.lengths.seed);
        const { secretKey, publicKey } = bcns.keygen({ seed, a });
        const { cipherText, sharedSecret } = bcns.encapsulate(publicKey, { coins, a });
        expect(hex(secretKey)).toBe(hex(encode(known.s)));
        expect(hex(publicKey)).toBe(known.b);
        expect(hex(cipherText)).toBe(known.b1 + known.c);
        expect(hex(sharedSecret)).toBe(known.k);
        expect(hex(bcns.decapsulate(cipherText, secretKey))).toBe(known.k);
        expect(hex(parts.multiplyAdd(publicKey, known.s1, known.e2))).toBe(known.v);
        expect(hex(parts.multiplyAdd(bytes(known.b1), known.s))).toBe(known.w);
      }
    });

    // The product takes one small factor, so an arbitrary one goes in as two halves.
    test('products', () => {
      const { multiply } = read('vectors');
      expect(multiply).toHaveLength(1);
      for (const { x, y, product } of multiply) {
        const highHalves = decode(bytes(y)).map((word) => word >>> 16);
        const lowHalves = decode(bytes(y)).map((word) => word & 0xffff);
        const high = decode(parts.multiplyAdd(bytes(x), highHalves)).map((word) => word * 2 ** 16);
        expect(hex(parts.multiplyAdd(bytes(x), lowHalves, high))).toBe(product);
      }
    });

    test('magnitudes', () => {
      const cases: { u: string; magnitude: number }[] = read('vectors').magnitude;
      expect(cases).toHaveLength(20);
      const noise = parts.sample(bytesOfDraws(cases.map(({ u }) => BigInt(`0x${u}`))));
      expect(noise.slice(0, cases.length)).toEqual(cases.map(({ magnitude }) => magnitude));
    });

    test('rounding', () => {
      const { rounding } = read('vectors');
      expect(rounding).toHaveLength(24);
      for (const { v, k, c_for_r_0_1_2_3: hints } of rounding) {
        for (const r of [0, 1, 2, 3]) {
          const result = parts.round(everywhere(v), new Uint8Array(N / 4).fill(0x55 * r));
          expect(hex(concat(result.key, result.hints))).toBe(
            hex(concat(allBits(k), allBits(hints[r]))),
          );
        }
      }
    });

    test('reconciliation', () => {
      const { reconciliation } = read('vectors');
      expect(reconciliation).toHaveLength(18);
      for (const { w, k_for_c_0_1: keys } of reconciliation) {
        for (const hint of [0, 1]) {
          expect(parts.reconcile(everywhere(w), allBits(hint))).toEqual(allBits(keys[hint]));
        }
      }
    });
  });
});
