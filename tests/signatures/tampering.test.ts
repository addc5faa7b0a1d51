import fc from 'fast-check';
import { keygen, sign } from 'picnic-pq';
import { flipBit } from '../model/bytes.ts';
import { fieldsOf } from '../model/index.ts';
import { backendsAccepting, everyBackend } from '../support/backends.ts';
import { sampleBytes, sets, utf8 } from '../support/helpers.ts';

describe.each(sets)('$name', ({ name, id }) => {
  const message = utf8('a message to tamper with');
  const { secretKey, publicKey } = keygen(name, { seed: sampleBytes(name, 32) });
  const signature = sign(message, secretKey, { extraEntropy: false });
  const fields = fieldsOf(signature, publicKey);

  test('the untouched signature is accepted', () => {
    expect(backendsAccepting(signature, message, publicKey)).toHaveLength(everyBackend.length);
  });

  test.each([...new Set(fields.map((field) => field.name))])('a changed %s gives false', (kind) => {
    const ofKind = fields.filter((field) => field.name === kind);
    const last = ofKind[ofKind.length - 1];
    const property = fc.property(fc.constantFrom(...ofKind), fc.nat(), (field, bit) => {
      const changed = flipBit(signature, 8 * field.offset + (bit % field.bits));
      expect(backendsAccepting(changed, message, publicKey)).toEqual([]);
    });
    const ends: [typeof last, number][] = [
      [ofKind[0], 0],
      [last, last.bits - 1],
    ];
    fc.assert(property, { seed: id, numRuns: 5, examples: ends });
  });

  test('a changed message, ciphertext or plaintext gives false', () => {
    expect(backendsAccepting(signature, flipBit(message, 0), publicKey)).toEqual([]);
    for (const offset of [1, (publicKey.length + 1) / 2]) {
      expect(backendsAccepting(signature, message, flipBit(publicKey, 8 * offset))).toEqual([]);
    }
  });
});
