import { signDocument, verifyDocument } from 'picnic-pq/document';
import { edited, SIGNATURE, tlv, valueAt } from '../formats/support/der.ts';
import { inDays, keysOf, party } from '../formats/support/parties.ts';
import { expectRejection, utf8, withBitsFlipped } from '../support/helpers.ts';

const document = utf8('Pay 10 to Alice');
const [old, current] = [keysOf('Old', 'picnic3-L1'), keysOf('Current')];
const others = Array.from({ length: 1024 }, (_, at) => keysOf(`${at}`).publicKey);

const signWith = ({ secretKey }, options = {}) => signDocument(document, { secretKey, ...options });
const verify = (signature, publicKeys, source = document) =>
  verifyDocument(source, signature, { publicKeys });

test('any key of the set may have signed, and the result says which', async () => {
  const publicKeys = [old.publicKey, current.publicKey];
  for (const keys of [old, current]) {
    expect(await verify(await signWith(keys), publicKeys)).toStrictEqual({
      publicKey: keys.publicKey,
      claimedSigningTime: expect.any(Date),
      evidence: {
        publicKey: keys.publicKey,
        revocation: { status: 'not checked' },
        timestamps: [],
        faults: [],
      },
    });
  }
});

test('each failure has the code of its cause', async () => {
  const signature = await signWith(current);
  const publicKeys = [...others.slice(0, 100), current.publicKey];
  const damaged = withBitsFlipped(signature, signature.length - 100);
  await expectRejection(() => verify(signature, [old.publicKey]), 'ERR_WRONG_SIGNER');
  await expectRejection(() => verify(signature, others), 'ERR_WRONG_SIGNER');
  await expectRejection(() => verify(damaged, publicKeys), 'ERR_BAD_SIGNATURE');
  await expectRejection(() => verify(signature, publicKeys, utf8('')), 'ERR_DOCUMENT_CHANGED');
});

test('the last of 1,024 keys is found, by its label or its certificate, expired or not', async () => {
  const { certificate } = await party('Current', undefined, { notBefore: inDays(-9), days: 1 });
  const publicKeys = [...others.slice(1), current.publicKey];
  for (const options of [{}, { certificates: [certificate] }]) {
    const { publicKey } = await verify(await signWith(current, options), publicKeys);
    expect(publicKey).toEqual(current.publicKey);
  }
});

test('a label is only a hint', async () => {
  const [ofCurrent, ofOther] = [await signWith(current), await signWith(keysOf('0'))];
  const labelled = (label) => edited(ofCurrent, SIGNATURE.identifier, label);
  const publicKeys = [...others.slice(0, 15), current.publicKey];
  for (const label of [tlv(0x80, '01'), valueAt(ofOther, SIGNATURE.identifier)]) {
    expect((await verify(labelled(label), publicKeys)).publicKey).toEqual(current.publicKey);
    await expect(verify(labelled(label), [others[0]])).rejects.toMatchObject({
      code: expect.stringMatching(/^ERR_(WRONG_SIGNER|BAD_SIGNATURE)$/),
    });
  }
});

test('among too many to try, a key that is not named is missed wherever it stands', async () => {
  const unnamed = edited(await signWith(current), SIGNATURE.identifier, tlv(0x80, '01'));
  const publicKeys = [current.publicKey, ...others.slice(0, 16)];
  for (const each of [publicKeys, publicKeys.toReversed()]) {
    await expectRejection(() => verify(unnamed, each), 'ERR_WRONG_SIGNER', /names none/);
  }
});

test('wrong sets are refused', async () => {
  const signature = await signWith(current);
  const { publicKey, secretKey } = current;
  for (const publicKeys of [[], publicKey, [publicKey, undefined], Array(65_537).fill(publicKey)]) {
    await expectRejection(() => verify(signature, publicKeys), 'ERR_INVALID_ARGUMENT');
  }
  for (const bad of [secretKey, publicKey.subarray(1)]) {
    await expectRejection(() => verify(signature, [publicKey, bad]), 'ERR_INVALID_KEY');
  }
  const { certificate } = await party('Current');
  const unfit = [
    { publicKey },
    { trust: [certificate] },
    { expectedSubject: 'CN=A' },
    { crls: [] },
    { chain: [certificate] },
    { at: new Date() },
    { allowClassical: true },
  ];
  for (const options of unfit) {
    await expectRejection(
      () => verifyDocument(document, signature, { publicKeys: [publicKey], ...options }),
      'ERR_INVALID_ARGUMENT',
    );
  }
});

test('keys that change after the call do not change the verdict', async () => {
  const publicKeys = [current.publicKey.slice()];
  const verdict = verify(await signWith(current), publicKeys);
  publicKeys.pop().fill(0);
  expect((await verdict).publicKey).toEqual(current.publicKey);
});
