import { createHash } from 'node:crypto';
import { id_messageDigest } from '@peculiar/asn1-cms';
import { readSignature, signDocument, verifyDocument } from 'picnic-pq/document';
import { signedDataOf } from '../formats/support/forge.ts';
import { keysOf } from '../formats/support/parties.ts';
import { expectRejection, hex, sampleBytes } from '../support/helpers.ts';

const document = sampleBytes('a document of several slices', 600_000);
const { secretKey, publicKey } = keysOf('Leaf');

test.each([
  [undefined, 'SHAKE256', 'shake256'],
  ['shake256', 'SHAKE256', 'shake256'],
  ['sha512', 'SHA-512', 'sha512'],
])('the digest %s is %s, under a plain signature', async (digest, digestAlgorithm, nodeName) => {
  const signature = await signDocument(document, { secretKey, digest });
  expect(readSignature(signature)).toEqual({
    certificates: [],
    signers: [{ digestAlgorithm, prehash: false, claimedSigningTime: expect.any(Date) }],
  });

  const [signer] = signedDataOf(signature).signerInfos;
  expect(signer.signatureAlgorithm.algorithm).toBe('1.3.6.1.4.1.22554.2.6.2');
  const [value] = signer.signedAttrs.find((each) => each.attrType === id_messageDigest).attrValues;
  const expected = createHash(nodeName, { outputLength: 64 }).update(document).digest();
  expect(Buffer.from(value).subarray(2)).toEqual(expected);

  expect(await verifyDocument(document, signature, { publicKey })).toMatchObject({ publicKey });
  await expectRejection(
    () => verifyDocument(document.subarray(1), signature, { publicKey }),
    'ERR_DOCUMENT_CHANGED',
  );
});

test('kt256 has its own OID, and joins a signer with another digest', async () => {
  const first = await signDocument(new Uint8Array(), { secretKey, digest: 'kt256' });
  expect(readSignature(first).signers).toMatchObject([
    { digestAlgorithm: 'KT256', prehash: false },
  ]);
  // 2.25.6103368305220776185193046465006237522 without parameters, and the RFC's digest of nothing.
  expect(hex(first)).toMatch(
    /30150613698997bbd2caeaaa8695b498b7e8c4a0edee52.*0440b23d2e9cea9f4904/,
  );

  const other = keysOf('Other');
  const addTo = await signDocument(document, { secretKey, digest: 'kt256' });
  const both = await signDocument(document, { secretKey: other.secretKey, addTo });
  const publicKeys = [publicKey, other.publicKey];
  const require = publicKeys.map((each) => ({ publicKey: each }));
  expect((await verifyDocument(document, both, { publicKeys, require })).signers).toHaveLength(2);
  const changed = document.with(400_000, document[400_000] ^ 1);
  await expectRejection(
    () => verifyDocument(changed, addTo, { publicKey }),
    'ERR_DOCUMENT_CHANGED',
  );
});

test.each([['SHA-512'], ['sha3-512'], ['toString'], [''], [null], [512], [['sha512']]])(
  'the digest %j is refused',
  async (digest) => {
    const signing = () => signDocument(document, { secretKey, digest });
    await expectRejection(signing, 'ERR_INVALID_ARGUMENT');
  },
);
