import * as model from '../model/index.ts';
import { describeWithVectors } from '../support/vectors.ts';
import { backends, expectVerdict, sets } from './support/implementations.ts';
import { digestOf } from './support/inputs.ts';
import { readKnownAnswer, readNoncanonicalCases } from './support/known-answers.ts';

describeWithVectors("the Picnic team's known answers", () => {
  describe.each(sets)('$name', ({ name }) => {
    const { secretKey, publicKey, message, signature } = readKnownAnswer(name);

    test.each(backends)('match on $backend', ({ getPublicKey, sign, verify }) => {
      expect(getPublicKey(secretKey)).toEqual(publicKey);
      expect(digestOf(sign(message, secretKey, { extraEntropy: false }))).toBe(digestOf(signature));
      expect(verify(signature, message, publicKey)).toBe(true);
    });

    test('match in the model', () => {
      expect(digestOf(model.sign(message, secretKey))).toBe(digestOf(signature));
      expect(model.verify(signature, message, publicKey)).toBe(true);
    });
  });
});

describeWithVectors('signatures whose signer hashed a padding bit', () => {
  const cases = readNoncanonicalCases().filter(({ set }) => sets.some(({ name }) => name === set));

  test.each(cases)('are rejected: $set, $kind', ({ kind, signature, message, publicKey }) => {
    expectVerdict(false, kind, signature, message, publicKey);
    expect(model.verify(signature, message, publicKey)).toBe(false);
  });
});
