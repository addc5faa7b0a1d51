/**
 * Signatures whose hashes all match, made with the secret key by a signer who breaks one rule of
 * the encoding. Only the verifier's explicit check of that rule stands in their way.
 */

import { beforeAll, describe, expect, test } from '@jest/globals';
import { bytesFor, flipBit } from '../model/bytes.ts';
import * as model from '../model/index.ts';
import { decodeSecretKey } from '../model/keys.ts';
import { zkbppSets } from '../model/parameters.ts';
import { encodeProof } from '../model/zkbpp/encoding.ts';
import type { Proof, View } from '../model/zkbpp/proof.ts';
import { prove, type Simulation, simulate } from '../model/zkbpp/prover.ts';
import { checkProof } from '../model/zkbpp/verifier.ts';
import { expectVerdict } from './support/implementations.ts';
import { fixedKeys, fixedMessage } from './support/inputs.ts';

describe.each(zkbppSets)('$name', (set) => {
  const { secretKey, publicKey } = fixedKeys(set.name);
  const key = decodeSecretKey(secretKey);
  const message = fixedMessage(32);

  let simulation: Simulation;
  let honestProof: Proof;
  beforeAll(() => {
    simulation = simulate(key, message, new Uint8Array());
    honestProof = prove(key, message, simulation);
  });

  function expectRejected(label: string, signature: Uint8Array): void {
    expectVerdict(false, label, signature, message, publicKey);
    expect(model.verify(signature, message, publicKey)).toBe(false);
  }

  /**
   * Commits to a changed view of party 2. The challenge must then make the verifier read the changed
   * value from the signature, so one repetition after another is tried until it does.
   */
  function proveWithChange(change: (view: View) => View, revealing: readonly number[]): Proof {
    for (const [repetition, views] of simulation.views.entries()) {
      const changed = simulation.views.with(repetition, views.with(2, change(views[2])));
      const proof = prove(key, message, { ...simulation, views: changed });
      if (revealing.includes(proof.challenge[repetition])) {
        return proof;
      }
    }
    throw new Error('No challenge revealed the changed view');
  }

  test('the same steps with no rule broken give a valid signature', () => {
    expectVerdict(true, 'honest', encodeProof(set, honestProof), message, publicKey);
  });

  const paddedFields = [
    { field: 'transcript', bits: set.gates, revealing: [1] },
    { field: 'keyShare', bits: set.blockBits, revealing: [1, 2] },
  ] as const;

  for (const { field, bits, revealing } of paddedFields.filter(({ bits }) => bits % 8 !== 0)) {
    test(`a ${field} that was hashed with a padding bit set gives false`, () => {
      const setPadding = (view: View) => ({ ...view, [field]: flipBit(view[field], bits) });
      const proof = proveWithChange(setPadding, revealing);
      expect(checkProof(key, message, proof)).toBe(true);
      expectRejected(field, encodeProof(set, proof));
    });
  }

  // The packed challenge is never hashed, so setting its padding needs no new proof.
  test('a padding bit in the challenge gives false', () => {
    const bits = 2 * set.repetitions;
    expect(bits).toBeLessThan(8 * bytesFor(bits));
    for (let bit = bits; bit < 8 * bytesFor(bits); bit++) {
      expectRejected(`bit ${bit}`, flipBit(encodeProof(set, honestProof), bit));
    }
  });

  // No hash yields a 3, so it can pass only by being taken for another value: for 0 by a verifier
  // that reduces it mod 3, and for 1 or 2 by one that looks at a single bit.
  test.each([0, 1, 2])('a challenge value 3 in place of %i gives false', (e) => {
    const challenge = honestProof.challenge.with(honestProof.challenge.indexOf(e), 3);
    expectRejected(`3 for ${e}`, encodeProof(set, { ...honestProof, challenge }));
  });
});
