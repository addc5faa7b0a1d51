import * as model from '../model/index.ts';
import { sets } from '../support/helpers.ts';
import { describeWithVectors } from '../support/vectors.ts';
import { backends, expectVerdict } from './support/implementations.ts';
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

describeWithVectors('tree shapes that the known answers miss', () => {
  test.each([
    ['picnic3-L1', 4, '5642cbbb8eb1ec1d3f0b3a5aac72a43e5ec48095363fe554435e4a7711e39173'],
    ['picnic3-L3', 3, '40fb841de0bb2fcc4534bf7762fcf5a9941a2b08cbc52b07530f2f2fc1e448a2'],
  ])('%s signs the byte %i as other libraries do', (name, byte, digest) => {
    const { secretKey, publicKey } = readKnownAnswer(name);
    const message = Uint8Array.of(byte);
    for (const { sign } of backends) {
      const signature = sign(message, secretKey, { extraEntropy: false });
      expect(digestOf(signature)).toBe(digest);
      expectVerdict(true, name, signature, message, publicKey);
    }
  });
});

describeWithVectors('signatures whose signer hashed a padding bit', () => {
  const cases = readNoncanonicalCases();

  test.each(cases)('are rejected: $set, $kind', ({ kind, signature, message, publicKey }) => {
    expectVerdict(false, kind, signature, message, publicKey);
    expect(model.verify(signature, message, publicKey)).toBe(false);
  });
});
