import { createHash } from 'node:crypto';
import { availableBackends, createLattice } from 'picnic-pq/lattice';
import * as model from '../model/bcns.ts';
import { concat, expectError, hex, sampleBytes } from '../support/helpers.ts';
import { partsOn } from './bcns-parts.ts';

const { CDF, decode, encode, N, Q, SAMPLE_BYTES } = model;
const seed = sampleBytes('bcns seed', 2 * SAMPLE_BYTES);
const coins = sampleBytes('bcns coins', 3 * SAMPLE_BYTES + N / 4);
const defaultA = createHash('shake128', { outputLength: 4 * N })
  .update('picnic-pq bcns a')
  .digest();

function modelExchange() {
  const tape = concat(seed, coins);
  const [s, e, s1, e1, e2] = [0, 1, 2, 3, 4].map((at) =>
    model.sample(tape.subarray(at * SAMPLE_BYTES)),
  );
  const b = model.multiplyAdd(decode(defaultA), s, e);
  const b1 = model.multiplyAdd(decode(defaultA), s1, e1);
  const { key, hints } = model.round(model.multiplyAdd(b, s1, e2), tape.subarray(5 * SAMPLE_BYTES));
  return {
    secretKey: encode(s),
    publicKey: encode(b),
    cipherText: concat(encode(b1), hints),
    sharedSecret: key,
  };
}

const expected = modelExchange();
const { secretKey, publicKey, cipherText, sharedSecret } = expected;

test('the noise table has the variance of the published Gaussian', () => {
  const chances = CDF.map((entry, i) => Number(entry - (CDF[i - 1] ?? 0n)) / 2 ** 192);
  const variance = chances.reduce((sum, chance, magnitude) => sum + chance * magnitude ** 2, 0);
  expect(variance).toBeCloseTo(64 / (2 * Math.PI), 10);
  expect([CDF[0], CDF[51]]).toEqual([2n ** 189n - 1n, 2n ** 192n - 1n]);
});

describe.each(availableBackends())('%s', (backend) => {
  const { bcns } = createLattice({ backend });
  const parts = partsOn(backend);

  test('an exchange equals the model, with the documented default a', () => {
    expect({ ...bcns.keygen({ seed }), ...bcns.encapsulate(publicKey, { coins }) }).toEqual(
      expected,
    );
    expect(bcns.decapsulate(cipherText, secretKey)).toEqual(sharedSecret);
  });

  test('fresh exchanges agree and differ, and need the same a', () => {
    const a = sampleBytes('another a', 4 * N);
    const secrets = Array.from({ length: 20 }, () => {
      const keys = bcns.keygen({ a });
      const sent = bcns.encapsulate(keys.publicKey, { a });
      expect(hex(bcns.decapsulate(sent.cipherText, keys.secretKey))).toBe(hex(sent.sharedSecret));
      return hex(sent.sharedSecret);
    });
    expect(new Set(secrets).size).toBe(20);
    const mismatched = bcns.encapsulate(publicKey, { coins, a });
    expect(bcns.decapsulate(mismatched.cipherText, secretKey)).not.toEqual(mismatched.sharedSecret);
  });

  test('the sampler compares every bit of every entry, with either sign', () => {
    const steps = [0, 27, 28, 56, 84, 112, 140, 167, 168].map((bit) => 2n ** BigInt(bit));
    const draws = CDF.flatMap((entry) => [
      entry,
      ...steps.flatMap((by) => [entry - by, entry + by]),
    ]);
    for (const parity of [0, 1]) {
      const inRange = draws.filter((draw) => draw < 2n ** 192n);
      const random = model.bytesOfDraws(inRange, (index) => index % 2 === parity);
      expect(parts.sample(random)).toEqual(model.sample(random));
    }
  });

  test.each([51, -51, 2 ** 18, -(2 ** 18)])('the largest products by %i are exact', (small) => {
    const product = parts.multiplyAdd(encode(Array(N).fill(Q - 1)), Array(N).fill(small));
    expect(product).toEqual(encode(Array.from({ length: N }, (_, k) => -small * (2 * k + 2 - N))));
  });

  test('all ones is read as zero, and never written', () => {
    const allOnes = new Uint8Array(4 * N).fill(255);
    expect(parts.multiplyAdd(allOnes, Array(N).fill(-51))).toEqual(new Uint8Array(4 * N));
    const respelled = Uint32Array.from(decode(secretKey), (word) => word || Q);
    expect(bcns.decapsulate(cipherText, respelled)).toEqual(sharedSecret);
  });

  test('takes bytes at odd offsets, and leaves them as they were', () => {
    const shifted = (bytes: Uint8Array) => concat([0], bytes).subarray(1);
    const [key, a, draws] = [publicKey, defaultA, coins].map(shifted);
    expect(bcns.encapsulate(key, { a, coins: draws })).toEqual({ cipherText, sharedSecret });
    expect(bcns.decapsulate(shifted(cipherText), shifted(secretKey))).toEqual(sharedSecret);
    expect([key, a, draws].map(hex)).toEqual([publicKey, defaultA, coins].map(hex));
  });

  test.each<[() => unknown, RegExp]>([
    [() => bcns.encapsulate(publicKey.subarray(1)), /publicKey must be 4096 bytes.*4095/],
    [() => bcns.encapsulate(secretKey), /like a secret key/],
    [() => bcns.decapsulate(cipherText, publicKey), /like a public key/],
    [() => bcns.decapsulate(cipherText, encode([...Array(N - 1).fill(51), -52])), /large/],
    [() => bcns.decapsulate(secretKey, cipherText), /secretKey must be 4096 bytes.*4224/],
  ])('refuses a wrong key (%#)', (action, reason) => {
    expectError(action, 'ERR_INVALID_KEY', reason);
  });

  test.each<[() => unknown, RegExp]>([
    [() => bcns.keygen({ seed: new Uint8Array(32) }), /seed must be 49408 bytes/],
    [() => bcns.keygen({ a: new Uint8Array(1024) }), /a must be 4096 bytes/],
    [() => bcns.keygen({ a: secretKey }), /a has only small/],
    [() => bcns.encapsulate(publicKey, { a: new Uint8Array(4 * N) }), /a has only small/],
    [() => bcns.keygen({ coins } as never), /Unknown option "coins"/],
    [() => bcns.encapsulate(publicKey, { coins: seed }), /coins must be 74368 bytes/],
    [() => bcns.encapsulate(hex(publicKey) as never), /not a string/],
    [() => bcns.decapsulate(cipherText.subarray(1), secretKey), /cipherText must be 4224 bytes/],
  ])('refuses a wrong argument (%#)', (action, reason) => {
    expectError(action, 'ERR_INVALID_ARGUMENT', reason);
  });
});
