// A chain is only as strong as its classical link, so that link must be asked for and is reported.
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { verifyCertificate } from 'picnic-pq/x509';
import { crlBy, entryFor } from '../formats/support/crls.ts';
import { bytes, oid, sequence } from '../formats/support/der.ts';
import {
  certify,
  certifyCa,
  classicalKey,
  picnicKey,
  SOUND_SCHEMES,
  WEAK_SCHEMES,
} from '../formats/support/holders.ts';
import { inDays, keysOf } from '../formats/support/parties.ts';
import { expectRejection, utf8, withBitsFlipped } from '../support/helpers.ts';

const document = utf8('A document');
const keys = keysOf('Leaf');
const leafKey = picnicKey(keys);
const UNTRUSTED = 'ERR_UNTRUSTED_CERTIFICATE';

const certificatesOf = (...holders) => holders.map(({ certificate }) => certificate);
const verify = (leaf, root, options = {}) =>
  verifyCertificate(leaf.certificate, {
    trust: [root.certificate],
    allowClassical: true,
    ...options,
  });

describe.each(SOUND_SCHEMES)('a root of %s', (scheme) => {
  const root = certifyCa('Root', classicalKey(scheme));
  const leaf = certify('Leaf', leafKey, root);

  test('certifies a Picnic key only with allowClassical', async () => {
    const path = await verify(leaf, root);
    expect(path.map(({ subject }) => subject)).toEqual(['CN=Leaf', 'CN=Root']);
    expect(path.classical).toBe(true);
    for (const allowClassical of [undefined, false]) {
      await expectRejection(() => verify(leaf, root, { allowClassical }), UNTRUSTED, /classical/i);
    }
  });

  test("vouches for a document's signer only with allowClassical", async () => {
    const { secretKey, publicKey } = keys;
    const signature = await signDocument(document, { secretKey, certificates: [leaf.certificate] });
    const trust = [root.certificate];
    expect(
      await verifyDocument(document, signature, { trust, allowClassical: true }),
    ).toMatchObject({ publicKey, subject: 'CN=Leaf', classical: true });
    await expectRejection(() => verifyDocument(document, signature, { trust }), UNTRUSTED);
  });

  test('does not vouch for a changed certificate, nor does its namesake', async () => {
    const at = Buffer.from(leaf.certificate).indexOf('Leaf');
    const certificate = withBitsFlipped(leaf.certificate, at, 1);
    await expectRejection(() => verify({ certificate }, root), UNTRUSTED);
    await expectRejection(() => verify(leaf, certifyCa('Root', classicalKey(scheme))), UNTRUSTED);
  });

  test('revokes with a list of its own', async () => {
    expect(await verify(leaf, root, { crls: [crlBy(root)] })).toHaveLength(2);
    const crls = [crlBy(root, { entries: [entryFor(leaf)] })];
    await expectRejection(() => verify(leaf, root, { crls }), 'ERR_CERTIFICATE_REVOKED');
  });
});

test.each(WEAK_SCHEMES)('a link of %s is refused even so', async (scheme) => {
  const root = certifyCa('Root', classicalKey(scheme));
  await expectRejection(
    () => verify(certify('Leaf', leafKey, root), root),
    'ERR_UNSUPPORTED_ALGORITHM',
  );
});

test('a classical link counts wherever it lies', async () => {
  const root = certifyCa('Root', picnicKey(keysOf('Root')));
  const upper = certifyCa('Upper', classicalKey(), root);
  const lower = certifyCa('Lower', picnicKey(keysOf('Lower')), upper);
  const leaf = certify('Leaf', leafKey, lower);
  const chain = certificatesOf(upper, lower);
  expect((await verify(leaf, root, { chain })).classical).toBe(true);
  await expectRejection(() => verify(leaf, root, { chain, allowClassical: false }), UNTRUSTED);
});

test('a result is classical only if it needed such a link', async () => {
  const [old, root] = [certifyCa('Old', classicalKey()), certifyCa('Root', picnicKey(keysOf('R')))];
  const middleKey = picnicKey(keysOf('Middle'));
  const [crossed, middle] = [old, root].map((issuer) => certifyCa('Middle', middleKey, issuer));
  const leaf = certify('Leaf', leafKey, middle);

  const trust = certificatesOf(old, root);
  const path = await verify(leaf, root, { trust, chain: certificatesOf(crossed, middle) });
  expect([path.at(-1).subject, path.classical]).toEqual(['CN=Root', undefined]);
  // What signed a trusted certificate plays no part.
  expect((await verify(leaf, crossed, { allowClassical: false })).classical).toBeUndefined();
  // Nor is a leaf's own key a link.
  expect((await verify(certify('Web', classicalKey(), root), root)).classical).toBeUndefined();
});

test('a classical CA that changes its key is followed through both keys', async () => {
  const root = certifyCa('Root', classicalKey());
  const before = certifyCa('Middle', classicalKey(), root);
  const after = certifyCa('Middle', classicalKey(), before);
  const chain = certificatesOf(before, after);
  expect(await verify(certify('Leaf', leafKey, after), root, { chain })).toHaveLength(4);
});

test('a root of another kind of key, under the same name, does not hide the right one', async () => {
  const roots = ['Ed25519', 'RSA', 'P-256'].map((each) => certifyCa('Root', classicalKey(each)));
  const trust = certificatesOf(certifyCa('Root', picnicKey(keysOf('Root'))), ...roots);
  for (const root of roots) {
    expect(await verify(certify('Leaf', leafKey, root), root, { trust })).toHaveLength(2);
  }
});

test('the other rules hold for a classical CA', async () => {
  const key = classicalKey();
  const leaf = certify('Leaf', leafKey, certifyCa('Root', key));
  await expectRejection(() => verify(leaf, certify('Root', key)), 'ERR_NOT_A_CA');
  await expectRejection(
    () => verify(leaf, certifyCa('Root', key, undefined, { notAfter: inDays(-1) })),
    'ERR_CERTIFICATE_EXPIRED',
  );
});

test("a signature's label must be of its key's kind", async () => {
  const picnic = certifyCa('Root', picnicKey(keysOf('Root')));
  const classical = certifyCa('Root', classicalKey('Ed25519'));
  const labelled = (root, algorithm) => ({ ...root, key: { ...root.key, algorithm } });
  const cases = [
    labelled(picnic, classical.key.algorithm),
    labelled(classical, picnic.key.algorithm),
    labelled(classical, sequence(oid('1.2.840.10045.4.3.2'))),
    { ...classical, key: { ...classical.key, sign: () => bytes() } },
  ];
  for (const root of cases) {
    await expect(verify(certify('Leaf', leafKey, root), root)).rejects.toMatchObject({
      code: expect.stringMatching(/^ERR_(UNTRUSTED_CERTIFICATE|UNSUPPORTED_ALGORITHM)$/),
    });
  }
});

test('allowClassical is a flag, and needs trust', async () => {
  const root = certifyCa('Root', classicalKey());
  const { secretKey, publicKey } = keys;
  const bare = await signDocument(document, { secretKey });
  const calls = [
    () => verify(root, root, { allowClassical: 'false' }),
    () => verifyDocument(document, bare, { publicKey, allowClassical: true }),
  ];
  for (const call of calls) {
    await expectRejection(call, 'ERR_INVALID_ARGUMENT');
  }
});
