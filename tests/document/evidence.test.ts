// Keys and roots in one store, embedded CRLs, and `require`. tests/worlds holds them to a model.
import { createTrustStore, signDocument, verifyDocument, verifySigners } from 'picnic-pq/document';
import { crlBy, entryFor } from '../formats/support/crls.ts';
import { bytes, edited, pemOf, SIGNATURE, tlv } from '../formats/support/der.ts';
import { certify, certifyCa, picnicKey } from '../formats/support/holders.ts';
import { inDays, keysOf } from '../formats/support/parties.ts';
import { expectRejection, utf8, withBitsFlipped } from '../support/helpers.ts';

const REVOKED = 'ERR_CERTIFICATE_REVOKED';
const document = utf8('Pay 10 to Alice');
const root = certifyCa('Root', picnicKey(keysOf('Root')));
const person = (name: string, keys = keysOf(name)) => ({
  ...keys,
  ...certify(name, picnicKey(keys), root),
});
const [alice, bob] = [person('Alice'), person('Bob')];
const revoking = (reason: string, terms = {}) =>
  crlBy(root, { entries: [entryFor(alice, { reason })], ...terms });
const certificates = [root.certificate];

async function signedBy(...signers) {
  let addTo: Uint8Array | undefined;
  for (const { secretKey, certificate } of signers) {
    addTo = await signDocument(document, {
      secretKey,
      certificates: certificate && [certificate],
      addTo,
    });
  }
  return addTo;
}

const verify = (signature, store, options = {}) =>
  verifyDocument(document, signature, { trust: createTrustStore(store), ...options });

describe('a key that is trusted directly', () => {
  const store = { publicKeys: [alice.publicKey], certificates };

  test('is refused once any certificate of it is revoked for a compromise', async () => {
    const crls = [revoking('keyCompromise')];
    const bare = await signedBy({ secretKey: alice.secretKey });
    const renewed = await signedBy(person('Alice'));
    await expectRejection(async () => verify(await signedBy(alice), { ...store, crls }), REVOKED);
    for (const signature of [bare, renewed]) {
      await expectRejection(
        () => verify(signature, { ...store, crls, chain: [alice.certificate] }),
        REVOKED,
      );
    }
  });

  test('outlasts its certificate otherwise, and then has no subject', async () => {
    const result = await verify(await signedBy(alice), {
      ...store,
      crls: [revoking('superseded')],
    });
    expect(result).not.toHaveProperty('subject');
    expect(result.evidence).not.toHaveProperty('path');
    expect(result.evidence.revocation).toMatchObject({
      status: 'not checked',
      reason: 'superseded',
    });
  });
});

describe('a CRL that is embedded in the signature', () => {
  const embedding = async (...crls) =>
    edited(await signedBy(alice), SIGNATURE.certificates, (old) => bytes(old, tlv(0xa1, ...crls)));
  const statusWith = async (crls, store = {}) =>
    (await verify(await embedding(...crls), { certificates, ...store })).evidence.revocation.status;
  const stale = { nextUpdate: inDays(-0.5), thisUpdate: inDays(-0.6) };

  test('revokes, also when it is old or stands beside the PEM', async () => {
    await expectRejection(() => statusWith([revoking('superseded', stale)]), REVOKED);
    const file = pemOf('X509 CRL', revoking('superseded')) + pemOf('CMS', await signedBy(alice));
    await expectRejection(() => verify(file, { certificates }), REVOKED);
  });

  test('holds only while it is current', async () => {
    await expectRejection(() => statusWith([revoking('certificateHold')]), REVOKED);
    expect(await statusWith([revoking('certificateHold', stale)])).toBe('not checked');
  });

  test('is ignored if it is stale, forged or junk', async () => {
    const unusable = [crlBy(root, stale), withBitsFlipped(revoking('superseded'), 999), '3000'];
    expect(await statusWith(unusable)).toBe('not checked');
    expect(await statusWith(unusable, { crls: [crlBy(root)] })).toBe('good');
  });

  test('is one of at most 64', async () => {
    await expectRejection(() => statusWith(Array(65).fill('3000')), 'ERR_INVALID_FORMAT', /64/);
  });
});

describe('require', () => {
  const requiring = (signature, ...require) => verify(signature, { certificates }, { require });

  test('gives the signers in its own order', async () => {
    const signature = await signedBy(alice, bob, person('Carol'));
    const result = await requiring(
      signature,
      { publicKey: bob.publicKey },
      { subject: 'CN=Alice' },
    );
    expect(result).toMatchObject({
      subject: 'CN=Bob',
      signers: [{ subject: 'CN=Bob' }, { subject: 'CN=Alice' }],
      uncheckedSigners: 1,
    });
  });

  test('says which is missing', async () => {
    const refused = requiring(
      await signedBy(alice),
      { subject: 'CN=Alice' },
      { subject: 'CN=Bob' },
    );
    await expect(refused).rejects.toMatchObject({
      code: 'ERR_WRONG_SIGNER',
      requirement: 1,
      message: expect.stringMatching(/^For the subject "CN=Bob": /),
    });
  });

  test("gives none of the others' evidence as that of the missing party", async () => {
    const refusal = await requiring(await signedBy(bob, alice), { subject: 'CN=Alise' }).catch(
      (error) => error,
    );
    expect(refusal.message).toMatch(/None of the 2 signers.*"CN=Alice" and "CN=Bob"/);
    expect(refusal.evidence).toEqual({
      revocation: { status: 'not checked' },
      timestamps: [],
      faults: [expect.any(Error)],
    });
  });

  test('trusts no key for being required', async () => {
    const stranger = keysOf('Stranger');
    await expectRejection(
      async () => requiring(await signedBy(stranger), { publicKey: stranger.publicKey }),
      'ERR_NO_CERTIFICATE',
    );
  });

  test('finds a key for each where one could serve two', async () => {
    const deputy = person('Alice', keysOf('Deputy'));
    const signature = await signedBy(alice, deputy);
    for (const { publicKey } of [alice, deputy]) {
      const { signers } = await requiring(signature, { subject: 'CN=Alice' }, { publicKey });
      expect(signers[0].publicKey).not.toEqual(publicKey);
    }
  });

  test('is refused where it is empty, unclear, or would be passed over', async () => {
    const signature = await signedBy(alice);
    const { publicKey } = alice;
    for (const options of [
      { require: [] },
      { require: [{}] },
      { require: ['CN=Alice'] },
      { require: [{ subject: 'CN=Alice', publicKey }] },
      { require: [{ publicKey }, { publicKey }] },
      { require: [{ publicKey }], expectedSubject: 'CN=Alice' },
    ]) {
      await expectRejection(
        () => verify(signature, { certificates }, options),
        'ERR_INVALID_ARGUMENT',
      );
    }
    const ofEach = () =>
      verifySigners(document, signature, { publicKey, require: [{ publicKey }] });
    await expectRejection(ofEach, 'ERR_INVALID_ARGUMENT');
  });
});

test("a stranger's key is in the evidence only if its signature is genuine", async () => {
  const signature = await signedBy(alice);
  const evidenceOn = (file) =>
    verify(file, { publicKeys: [bob.publicKey] }).catch(({ evidence }) => evidence);
  expect(await evidenceOn(signature)).toMatchObject({
    publicKey: alice.publicKey,
    faults: [{ code: 'ERR_WRONG_SIGNER' }],
  });
  expect(await evidenceOn(withBitsFlipped(signature, signature.length - 99))).not.toHaveProperty(
    'publicKey',
  );
});

test('the evidence names a trust anchor only if another key signed in its name', async () => {
  const signature = await signedBy(alice);
  const claimedUnder = ({ certificate }) =>
    verify(signature, { certificates: [certificate] }).catch(({ code, evidence }) => {
      expect(code).toBe('ERR_UNTRUSTED_CERTIFICATE');
      return evidence.claimedAnchor;
    });
  const otherKey = picnicKey(keysOf('Other'));
  expect(await claimedUnder(certifyCa('Root', otherKey))).toBe('CN=Root');
  expect(await claimedUnder(certifyCa('Other', otherKey))).toBeUndefined();
});
