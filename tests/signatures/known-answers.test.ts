import * as model from '../model/index.ts';
import { backendsAccepting, everyBackend } from '../support/backends.ts';
import { hex, sets } from '../support/helpers.ts';
import { describeWithVectors, readKnownAnswer, readVectorFile } from '../support/vectors.ts';

describeWithVectors("the Picnic team's known answers", () => {
  describe.each(sets)('$name', ({ name }) => {
    test.each(everyBackend)('match on $backend', (picnic) => {
      const { secretKey, publicKey, message, signature } = readKnownAnswer(name);
      expect(hex(picnic.getPublicKey(secretKey))).toBe(hex(publicKey));
      expect(hex(picnic.sign(message, secretKey, { extraEntropy: false }))).toBe(hex(signature));
      expect(picnic.verify(signature, message, publicKey)).toBe(true);
    });

    test('match in the model', () => {
      const { secretKey, publicKey, message, signature } = readKnownAnswer(name);
      expect(hex(model.sign(message, secretKey))).toBe(hex(signature));
      expect(model.verify(signature, message, publicKey)).toBe(true);
    });
  });
});

describeWithVectors('signatures whose signer hashed a padding bit', () => {
  const cases = JSON.parse(readVectorFile('picnic-noncanonical.json')).filter(({ set }) =>
    sets.some(({ name }) => name === set),
  );

  test.each(cases)('are rejected: $set, $kind', (vector) => {
    const [signature, message, publicKey] = ['signature', 'message', 'publicKey'].map((field) =>
      Buffer.from(vector[field], 'hex'),
    );
    expect(backendsAccepting(signature, message, publicKey)).toEqual([]);
    expect(model.verify(signature, message, publicKey)).toBe(false);
  });
});
