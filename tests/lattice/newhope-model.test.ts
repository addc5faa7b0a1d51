import type { NewHope } from 'picnic-pq/lattice';
import { concat, hex, sampleBytes, shake256, withBitsFlipped } from '../support/helpers.ts';
import { modelOf } from './newhope/model.ts';
import { acceptedIn, fromFields, listOf, Q, transform } from './newhope/ring.ts';
import { lattices, SCHEMES } from './newhope/schemes.ts';

/** Found by search. The first 168 bytes of its first stream hold only 63 numbers that GenA takes. */
const UNLUCKY_SEED = concat([0x7b, 0x57, 0x0d], new Uint8Array(29));

/** Of the model's keys, ciphertext and secret. They notice a change to both it and the core. */
const DIGESTS = {
  newhope512: 'c209f41bf40e0ac6b239906ee108b8fc',
  newhope1024: 'c89c97a611eb1347067466fc6f1f64ce',
  newhope512cpa: '10012d882d12a31342d47ff2af740649',
  newhope1024cpa: 'ef3e9820a2a6fb0d46ad6795fa803f31',
};

const coins = sampleBytes('coins', 32);

describe.each(SCHEMES)('$name', ({ name, n, isCca }) => {
  const model = modelOf(n, isCca);
  const { lengths } = lattices[0][name];
  const seed = sampleBytes('seed', lengths.seed);
  const { secretKey, publicKey } = model.keygen(seed);
  const { cipherText, sharedSecret } = model.encapsulate(publicKey, coins);

  function expectEverywhere(operation: (kem: NewHope) => object, expected: object): void {
    for (const { backend, [name]: kem } of lattices) {
      expect([backend, JSON.stringify(operation(kem))]).toEqual([
        backend,
        JSON.stringify(expected),
      ]);
    }
  }

  function expectEncapsulation(key: Uint8Array): void {
    expectEverywhere((kem) => kem.encapsulate(key, { coins }), model.encapsulate(key, coins));
  }

  function expectDecapsulation(received: Uint8Array, key: Uint8Array): void {
    expectEverywhere((kem) => kem.decapsulate(received, key), model.decapsulate(received, key));
  }

  test('an exchange equals the model, and its recorded digest', () => {
    expectEverywhere((kem) => kem.keygen({ seed }), { secretKey, publicKey });
    expectEverywhere((kem) => kem.encapsulate(publicKey, { coins }), { cipherText, sharedSecret });
    expectEverywhere((kem) => kem.decapsulate(cipherText, secretKey), sharedSecret);
    const transcript = concat(secretKey, publicKey, cipherText, sharedSecret);
    expect(hex(shake256(transcript, 16))).toBe(DIGESTS[name]);
  });

  test('a public seed may need a second block of SHAKE128', () => {
    expect(acceptedIn(UNLUCKY_SEED, 0, 168)).toHaveLength(63);
    expectEncapsulation(concat(publicKey.slice(0, -32), UNLUCKY_SEED));
  });

  test.each([
    ['zeros', (length: number) => new Uint8Array(length)],
    ['ones', (length: number) => new Uint8Array(length).fill(0xff)],
    ['random bytes', (length: number) => sampleBytes(`arbitrary ${length}`, length)],
  ])('keys and ciphertexts may be %s', (_, bytesOf) => {
    expectEncapsulation(bytesOf(lengths.publicKey));
    expectDecapsulation(bytesOf(lengths.cipherText), bytesOf(lengths.secretKey));
  });

  if (isCca) {
    test.each(lattices)('a change in any word is rejected on $backend', ({ [name]: kem }) => {
      for (let word = 0; word < cipherText.length / 8; word++) {
        const bit = (37 * word) % 64;
        const changed = withBitsFlipped(cipherText, 8 * word + (bit >> 3), 1 << (bit & 7));
        const rejection = shake256(concat(secretKey.slice(-32), shake256(changed, 32)), 32);
        expect(hex(kem.decapsulate(changed, secretKey))).toBe(hex(rejection));
      }
    });
  } else {
    test('decoding is exact on both sides of its threshold', () => {
      // Under a key of ones, the ciphertext chooses the mask. Each copy of a bit is q/4 from q/2,
      // one way or the other, and the first is then moved by up to 8.
      const mask = listOf(n, (i) => (i & 16 ? 3072 : 9216) + (i < 256 ? (i % 16) - 8 : 0));
      const chosen = concat(fromFields(transform(mask), 14), new Uint8Array((3 * n) / 8));
      expectDecapsulation(chosen, fromFields(new Array(n).fill(1), 14));
    });

    test('the largest residues do not overflow', () => {
      for (const field of [(Q - 1) / 2, (Q + 1) / 2, Q - 1, Q]) {
        const constant = fromFields(new Array(n).fill(field), 14);
        expectDecapsulation(concat(constant, cipherText.slice(constant.length)), constant);
      }
    });
  }
});
