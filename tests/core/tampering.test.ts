import fc from 'fast-check';
import { sign } from 'picnic-pq';
import { concat, flipBit } from '../model/bytes.ts';
import { fieldsOf } from '../model/index.ts';
import { sets } from '../support/helpers.ts';
import { expectVerdict } from './support/implementations.ts';
import { fixedKeys, fixedMessage } from './support/inputs.ts';

describe.each(sets)('$name', ({ name, id, lengths }) => {
  const message = fixedMessage(32);
  const { secretKey, publicKey } = fixedKeys(name);
  const signature = sign(message, secretKey, { extraEntropy: false });
  const fields = fieldsOf(signature, publicKey);

  test('the untouched signature is accepted', () => {
    expectVerdict(true, 'untouched', signature, message, publicKey);
  });

  test.each([...new Set(fields.map((field) => field.name))])('a changed %s gives false', (kind) => {
    const ofKind = fields.filter((field) => field.name === kind);
    const last = ofKind[ofKind.length - 1];
    const property = fc.property(fc.constantFrom(...ofKind), fc.nat(), (field, bit) => {
      const changed = flipBit(signature, 8 * field.offset + (bit % field.bits));
      expectVerdict(false, `offset ${field.offset}`, changed, message, publicKey);
    });
    const ends: [typeof last, number][] = [
      [ofKind[0], 0],
      [last, last.bits - 1],
    ];
    fc.assert(property, { seed: id, numRuns: 5, examples: ends });
  });

  test('a signature of another length gives false', () => {
    const longest = lengths.maxSignature;
    const padded = concat(signature, new Uint8Array(longest));
    const fieldStarts = fields
      .slice(0, 4)
      .concat(fields.slice(-4))
      .map(({ offset }) => offset);
    const edges = [
      ...fieldStarts,
      signature.length - 1,
      signature.length + 1,
      longest,
      longest + 1,
    ];
    const property = fc.property(fc.nat(longest), (length) => {
      expectVerdict(
        length === signature.length,
        `${length} bytes`,
        padded.subarray(0, length),
        message,
        publicKey,
      );
    });
    fc.assert(property, { seed: id, numRuns: 200, examples: edges.map((length) => [length]) });
  });

  test('a changed message, ciphertext or plaintext gives false', () => {
    expectVerdict(false, 'message', signature, flipBit(message, 0), publicKey);
    for (const offset of [1, (publicKey.length + 1) / 2]) {
      expectVerdict(
        false,
        `key byte ${offset}`,
        signature,
        message,
        flipBit(publicKey, 8 * offset),
      );
    }
  });
});
