import { createHash } from 'node:crypto';
import { readSignature, signDocument, verifyDocument, verifySigners } from 'picnic-pq/document';
import { edited, SET, SIGNATURE, tlv } from '../formats/support/der.ts';
import { withAttributesResigned } from '../formats/support/forge.ts';
import { party } from '../formats/support/parties.ts';
import { signersOf } from '../formats/support/timestamps.ts';
import { alice, bob, COSIGNER_KINDS, newCosigner, unextractable } from '../jws/support.ts';
import { expectRejection, utf8, withBitsFlipped } from '../support/helpers.ts';

const document = utf8('A contract.');
const withSigners = (signature, ...signers) =>
  edited(signature, SIGNATURE.signers, tlv(SET, ...signers));
const halvesOf = (signature) => {
  const [classical, picnic] = signersOf(signature).sort((a, b) => a.length - b.length);
  return { classical, picnic };
};

describe.each(COSIGNER_KINDS)('a hybrid signature with %s', (kind) => {
  let cosigner: CryptoKeyPair;
  let other: CryptoKeyPair;
  let signature: Uint8Array;
  const signAs = ({ secretKey }, options = {}, source = document) =>
    signDocument(source, { secretKey, cosigner, ...options });
  const verify = async (file, options = {}, source = document) =>
    verifyDocument(source, await file, {
      publicKey: alice.publicKey,
      cosigner: cosigner.publicKey,
      ...options,
    });
  const refuses = (code, ...args) => expectRejection(() => verify(...args), code);

  beforeAll(async () => {
    [cosigner, other] = await Promise.all([newCosigner(kind), newCosigner(kind)]);
    signature = await signAs(alice);
  });

  test('is one signer, over SHA-512, whose second half counts only if it is checked', async () => {
    expect(readSignature(signature).signers).toMatchObject([
      { digestAlgorithm: 'SHA-512', claimedCosigner: expect.stringMatching(/^[\da-f]{64}$/) },
    ]);
    for (const own of [cosigner.publicKey, await unextractable(cosigner.publicKey)]) {
      const verified = await verify(signature, { cosigner: [other.publicKey, own] });
      expect(verified.cosigner).toBe(own);
      expect(verified.uncheckedSigners).toBeUndefined();
    }
    const alone = await verify(signature, { cosigner: undefined });
    expect([alone.cosigner, alone.uncheckedSigners]).toEqual([undefined, 1]);
    const results = await verifySigners(document, signature, { publicKey: alice.publicKey });
    expect(results).toMatchObject([{ status: 'fulfilled', places: [0] }]);
  });

  test('needs both keys, both halves and the document', async () => {
    const { classical, picnic } = halvesOf(signature);
    await refuses('ERR_WRONG_SIGNER', signature, { cosigner: other.publicKey });
    await refuses('ERR_WRONG_SIGNER', signature, { publicKey: bob.publicKey });
    await refuses('ERR_WRONG_SIGNER', signAs(alice, { cosigner: undefined }));
    await refuses('ERR_WRONG_SIGNER', withSigners(signature, picnic));
    await refuses('ERR_UNSUPPORTED_ALGORITHM', withSigners(signature, classical));
    await refuses('ERR_DOCUMENT_CHANGED', signature, {}, utf8('Another.'));
    await refuses('ERR_INVALID_ARGUMENT', signature, { publicKey: undefined });
    const damaged = withBitsFlipped(classical, classical.length - 3);
    await refuses('ERR_BAD_SIGNATURE', withSigners(signature, picnic, damaged));
    await verify(withSigners(signature, damaged, picnic, classical));
  });

  test('pairs with no half of another signature, even by the same keys', async () => {
    const { picnic } = halvesOf(signature);
    for (const second of [await signAs(alice), await signAs(bob)]) {
      await refuses('ERR_WRONG_SIGNER', withSigners(signature, picnic, halvesOf(second).classical));
    }
  });

  test("whoever has a trusted Picnic key cannot reuse the cosigner's half", async () => {
    const { classical, picnic } = halvesOf(await signAs(alice, { description: 'Version 1' }));
    function resigned({ secretKey }, before = utf8('Version 1'), after = before) {
      const alone = Buffer.from(withSigners(signature, picnic));
      alone.set(after, alone.indexOf(before));
      const forgery = withAttributesResigned(new Uint8Array(alone), secretKey);
      return withSigners(signature, classical, ...signersOf(forgery));
    }
    await verify(resigned(alice));

    await refuses('ERR_WRONG_SIGNER', resigned(bob), { publicKey: bob.publicKey });
    await refuses('ERR_WRONG_SIGNER', resigned(alice, utf8('Version 1'), utf8('Version 2')));
    const another = utf8('Another.');
    const digests = [document, another].map((each) => createHash('sha512').update(each).digest());
    await refuses('ERR_DOCUMENT_CHANGED', resigned(alice, ...digests), {}, another);
  });

  test('goes with another digest, certificates and further signers, who each need a cosigner', async () => {
    const root = await party('Root', undefined, { ca: true });
    const carol = await party('Carol', root);
    const addTo = await signAs(carol, { digest: 'kt256', certificates: [carol.certificate] });
    const byRoot = { publicKey: undefined, trust: [root.certificate] };
    expect((await verify(addTo, byRoot)).subject).toBe('CN=Carol');

    const publicKeys = [carol.publicKey, alice.publicKey];
    const both = {
      publicKey: undefined,
      publicKeys,
      require: publicKeys.map((publicKey) => ({ publicKey })),
    };
    expect((await verify(signAs(alice, { addTo }), both)).signers).toHaveLength(2);
    const halfDone = signAs(alice, { addTo, cosigner: undefined });
    await expectRejection(() => verify(halfDone, both), 'ERR_WRONG_SIGNER', /has no cosigner/);
  });
});
