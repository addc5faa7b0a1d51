import { OctetString } from '@peculiar/asn1-schema';
import { parameterSets } from 'picnic-pq';
import { readSignature, signDocument } from 'picnic-pq/document';
import { importSecretKey } from 'picnic-pq/keys';
import { concat, expectRejection } from '../support/helpers.ts';
import { forgeSignature } from './support/forge.ts';
import { keysOf } from './support/parties.ts';

const [INTEGER, STRING, IDENTIFIER, SEQUENCE] = [2, 4, 6, 0x30];

function value(tag: number, contents: Uint8Array): Uint8Array {
  const { length } = contents;
  return concat([tag, 0x83, length >> 16, (length >> 8) & 255, length & 255], contents);
}

const ones = (length: number) => new Uint8Array(length).fill(1);
const repeated = (hex: string, length: number) => Buffer.alloc(length, hex, 'hex');

test.each([
  ['a huge number', value(INTEGER, ones(1e6)), /128 bytes for a number/],
  ['a huge identifier', value(IDENTIFIER, ones(1e5)), /bytes of identifiers/],
  ['one inside a string', value(STRING, value(IDENTIFIER, ones(2e6))), /bytes of identifiers/],
  ['many values', repeated('0500', 16e6), /50000 ASN.1 values/],
  ['many values inside a string', value(STRING, repeated('0500', 16e6)), /50000 ASN.1 values/],
  ['deep nesting', repeated('3080', 400), /100 levels of nesting/],
])('%s is refused, with the limit', async (_name, contents, message) => {
  const input = value(SEQUENCE, contents);
  await expectRejection(() => importSecretKey(input), 'ERR_INVALID_FORMAT', message);
});

test('the largest signature may happen to look like an identifier', async () => {
  const envelope = await signDocument(new Uint8Array(), { secretKey: keysOf('Leaf').secretKey });
  const lookalike = value(IDENTIFIER, ones(parameterSets['picnic-L5-UR'].lengths.maxSignature));
  const signature = forgeSignature(envelope, (signer) => {
    signer.signature = new OctetString(lookalike);
  });
  expect(readSignature(signature).digestAlgorithm).toBe('SHAKE256');
});
