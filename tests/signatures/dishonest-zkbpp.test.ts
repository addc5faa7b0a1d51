/** Signers who hash what no honest signer writes, so that only strict decoding can stop them. */

import { flipBit } from '../model/bytes.ts';
import { decodeSecretKey, keygen } from '../model/keys.ts';
import { zkbppSets } from '../model/parameters.ts';
import { encodeProof } from '../model/zkbpp/encoding.ts';
import { prove, simulate } from '../model/zkbpp/prover.ts';
import { backendsAccepting, everyBackend } from '../support/backends.ts';
import { sampleBytes, utf8 } from '../support/helpers.ts';

const message = utf8('signed with a padding bit');

describe.each(zkbppSets)('$name', (set) => {
  const { secretKey, publicKey } = keygen(set.name, sampleBytes(set.name, 32));
  const key = decodeSecretKey(secretKey);
  const simulation = simulate(key, message, new Uint8Array());
  const honest = prove(key, message, simulation);

  /** Sets a padding bit of party 2, in a repetition that then opens it as party e + 1. */
  function signWithPadding(field: 'transcript' | 'keyShare', bit: number): Uint8Array {
    for (let t = 0; ; t++) {
      const [first, second, last] = simulation.views[t];
      const views = simulation.views.with(t, [
        first,
        second,
        { ...last, [field]: flipBit(last[field], bit) },
      ]);
      const proof = prove(key, message, { ...simulation, views });
      if (proof.challenge[t] === 1) {
        return encodeProof(set, proof);
      }
    }
  }

  test('the same signer is accepted when honest', () => {
    expect(backendsAccepting(encodeProof(set, honest), message, publicKey)).toHaveLength(
      everyBackend.length,
    );
  });

  const paddedFields = [
    ['transcript', set.gates],
    ['keyShare', set.blockBits],
  ] as const;
  for (const [field, bits] of paddedFields.filter(([, length]) => length % 8 !== 0)) {
    test(`padding in a ${field} gives false`, () => {
      expect(backendsAccepting(signWithPadding(field, bits), message, publicKey)).toEqual([]);
    });
  }

  test('padding in the challenge gives false', () => {
    for (let bit = 2 * set.repetitions; bit % 8 !== 0; bit++) {
      expect(backendsAccepting(flipBit(encodeProof(set, honest), bit), message, publicKey)).toEqual(
        [],
      );
    }
  });

  test('a challenge value 3 in place of 0 gives false', () => {
    const challenge = honest.challenge.with(honest.challenge.lastIndexOf(0), 3);
    expect(
      backendsAccepting(encodeProof(set, { ...honest, challenge }), message, publicKey),
    ).toEqual([]);
  });
});
