import { createHash } from 'node:crypto';
import type { NewHope } from 'picnic-pq/lattice';
import { concat, hex } from '../support/helpers.ts';
import { describeWithVectors, readVectorFile } from '../support/vectors.ts';
import { nistGenerator } from './newhope/nist-generator.ts';
import { lattices, SCHEMES } from './newhope/schemes.ts';

const bytes = (text: string) => Buffer.from(text, 'hex');

function knownAnswerFile(title: string, kem: NewHope): string {
  const drawSeed = nistGenerator(Uint8Array.from({ length: 48 }, (_, i) => i));
  const lines = [`# ${title}`, ''];
  for (let count = 0; count < 100; count++) {
    const seed = drawSeed(48);
    const draw = nistGenerator(seed);
    const draws = Array.from({ length: kem.lengths.seed / 32 }, () => draw(32));
    const { secretKey: sk, publicKey: pk } = kem.keygen({ seed: concat(...draws) });
    const { cipherText: ct, sharedSecret: ss } = kem.encapsulate(pk, { coins: draw(32) });
    expect(hex(kem.decapsulate(ct, sk))).toBe(hex(ss));
    const fields = Object.entries({ seed, pk, sk, ct, ss });
    lines.push(`count = ${count}`);
    lines.push(...fields.map(([name, value]) => `${name} = ${hex(value).toUpperCase()}`), '');
  }
  return `${lines.join('\n')}\n`;
}

describeWithVectors("NewHope's known answers", () => {
  describe.each(SCHEMES)('$name', ({ name, n, isCca }) => {
    const variant = `NewHope${n}-${isCca ? 'CCA' : 'CPA'}`;
    let vectors: Record<string, Record<string, string>[]>;
    beforeAll(() => {
      vectors = JSON.parse(readVectorFile('lattice/newhope-vectors.json')).variants[variant];
    });

    describe.each(lattices)('on $backend', ({ [name]: kem }) => {
      test('makes the keys', () => {
        expect(vectors.cases).not.toEqual([]);
        for (const { keygen_coins, pk, sk } of vectors.cases) {
          const { publicKey, secretKey } = kem.keygen({ seed: bytes(keygen_coins) });
          expect([hex(publicKey), hex(secretKey)]).toEqual([pk, sk]);
        }
      });

      test('encapsulates, to arbitrary bytes too', () => {
        for (const { pk, encaps_coins, ct, ss } of [...vectors.cases, ...vectors.encaps_only]) {
          const result = kem.encapsulate(bytes(pk), { coins: bytes(encaps_coins) });
          expect([hex(result.cipherText), hex(result.sharedSecret)]).toEqual([ct, ss]);
        }
      });

      test('decapsulates, invalid ciphertexts too', () => {
        for (const { count, sk_of_count, ct, ss } of [...vectors.cases, ...vectors.decaps_only]) {
          const { sk } = vectors.cases[Number(count ?? sk_of_count)];
          expect(hex(kem.decapsulate(bytes(ct), bytes(sk)))).toBe(ss);
        }
      });

      test('reproduces the file of 100 cases', () => {
        const file = knownAnswerFile(`${variant}KEM`, kem);
        expect(createHash('sha256').update(file).digest('hex')).toBe(vectors.kat_file_sha256);
      });
    });
  });
});
