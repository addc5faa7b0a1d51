// The store's rules by example. tests/worlds holds them to a model.
import { createTrustStore, verifyCertificate, verifyCrl } from 'picnic-pq/x509';
import { crlBy, entryFor } from '../formats/support/crls.ts';
import { extension, oid, pemOf, sequence, tlv } from '../formats/support/der.ts';
import { AS_CA, certify, certifyCa, classicalKey, picnicKey } from '../formats/support/holders.ts';
import { inDays, keysOf } from '../formats/support/parties.ts';
import { expectError, expectRejection, withBitsFlipped } from '../support/helpers.ts';

const [REVOKED, UNKNOWN] = ['ERR_CERTIFICATE_REVOKED', 'ERR_REVOCATION_UNKNOWN'];
const keyOf = (name: string) => picnicKey(keysOf(name));
const root = certifyCa('Root', keyOf('Root'));
const team = certifyCa('Team', keyOf('Team'), root);
const [alice, bob] = ['Alice', 'Bob'].map((name) => certify(name, keyOf(name), team));
const [ofRoot, ofTeam] = [crlBy(root), crlBy(team)];
const revoking = (issuer, holder, reason?) =>
  crlBy(issuer, { entries: [entryFor(holder, { reason })] });

/** A PEM file of holders' certificates, and of CRLs. */
const fileOf = (...items) =>
  items
    .map((item) =>
      item.certificate ? pemOf('CERTIFICATE', item.certificate) : pemOf('X509 CRL', item),
    )
    .join('');
const statusOf = async (certificate, options) =>
  (await verifyCertificate(certificate, options)).evidence.revocation.status;

describe('a trusted certificate whose issuer is trusted too', () => {
  test.each([
    ['in one file', [fileOf(root, team)]],
    ['in two', [team.certificate, root.certificate]],
  ])("is subject to that issuer's CRLs, %s", async (_, trust) => {
    const verify = (...crls) => statusOf(alice.certificate, { trust, crls });
    expect(await verify(ofRoot, ofTeam)).toBe('good');
    await expectRejection(() => verify(revoking(root, team), ofTeam), REVOKED, /Team/);
    await expectRejection(() => verify(ofTeam), UNKNOWN, /Team/);
  });

  test('but not to its expiry', async () => {
    const expired = certifyCa('Root', root.key, undefined, { notAfter: inDays(-1) });
    const trust = [expired.certificate, team.certificate];
    expect(await statusOf(alice.certificate, { trust, crls: [ofRoot, ofTeam] })).toBe('good');
  });

  test('also to a classical one, without allowClassical', async () => {
    const office = certifyCa('Office', classicalKey());
    const under = certifyCa('Team', team.key, office);
    const options = { trust: [fileOf(office, under)], crls: [revoking(office, under), ofTeam] };
    await expectRejection(() => verifyCertificate(alice.certificate, options), REVOKED);
  });

  test('and a crowd of false certificates does not hide that issuer', async () => {
    const crowd = Array.from({ length: 40 }, (_, at) => certifyCa('Root', keyOf(`${at}`), root));
    const file = fileOf(
      alice,
      team,
      ...crowd.map((each) => ({ certificate: withBitsFlipped(each.certificate, 900) })),
    );
    const trust = [fileOf(root, team, revoking(root, team))];
    await expectRejection(() => verifyCertificate(file, { trust }), REVOKED);
  });
});

test('a pinned certificate is never said to be checked, unless its CA is trusted too', async () => {
  const crls = [revoking(team, alice)];
  expect(await statusOf(alice.certificate, { trust: [alice.certificate], crls })).toBe(
    'not checked',
  );
  const trust = [alice.certificate, team.certificate];
  await expectRejection(() => verifyCertificate(alice.certificate, { trust, crls }), REVOKED);
});

test("a file of trust that is someone's chain is refused, in any order", () => {
  for (const file of [fileOf(alice, team), fileOf(root, team, alice)]) {
    for (const options of [
      { certificates: [file] },
      { certificates: [root.certificate], timestampTrust: [file] },
    ]) {
      expectError(() => createTrustStore(options), 'ERR_INVALID_FORMAT', /chain of "CN=Alice"/);
    }
  }
  expect(String(createTrustStore({ certificates: [fileOf(alice, bob, root)] }))).toBe(
    '[object TrustStore]',
  );
});

test("a compromise holds against its key's other certificates, a CA's too", async () => {
  const chain = [team.certificate, certifyCa('Team', team.key, root).certificate];
  const verify = (reason) =>
    statusOf(alice.certificate, {
      trust: [root.certificate],
      chain,
      crls: [revoking(root, team, reason), ofTeam],
    });
  expect(await verify('superseded')).toBe('good');
  await expectRejection(() => verify('cACompromise'), REVOKED, /Team/);
});

test('a CRL is not lost for being quoted, or wrapped in PKCS #7', () => {
  const wrapped = sequence(oid('1.2.840.113549.1.7.2'), tlv(0xa0, sequence(tlv(0xa1, ofTeam))));
  for (const [added, message] of [
    [fileOf(ofTeam).replace(/^/gm, '> '), /quoted/],
    [pemOf('PKCS7', wrapped), /print_certs/],
  ]) {
    const options = { certificates: [root.certificate], crls: [fileOf(ofRoot) + added] };
    expectError(() => createTrustStore(options), 'ERR_INVALID_FORMAT', message);
  }
});

describe('the file to verify', () => {
  const trust = [root.certificate];

  test('is about its lowest certificate, in any order', async () => {
    for (const file of [fileOf(root, team, alice), fileOf(team, alice, root)]) {
      expect((await verifyCertificate(file, { trust }))[0].subject).toBe('CN=Alice');
      const crls = [ofRoot, revoking(team, alice)];
      await expectRejection(() => verifyCertificate(file, { trust, crls }), REVOKED);
    }
    const linked = await verifyCertificate(fileOf(root, alice), {
      trust,
      chain: [team.certificate],
    });
    expect(linked).toHaveLength(3);
  });

  const [a, b] = ['A', 'B'].map((name) => certifyCa(name, keyOf(name)));
  test.each([
    ['two leaves', [alice, bob, team]],
    ['a stray CA before a good leaf', [a, alice, team]],
    [
      'two CAs that issue each other',
      [certifyCa('A', a.key, b), certifyCa('B', b.key, a), alice, team],
    ],
  ])('is refused if it holds %s', async (_, holders) => {
    await expectRejection(
      () => verifyCertificate(fileOf(...holders), { trust }),
      'ERR_INVALID_FORMAT',
      /unclear/,
    );
  });
});

describe('a CRL counts wherever it stands', () => {
  const crl = revoking(team, alice);

  test.each([
    ['the file of trust', alice.certificate, { trust: [fileOf(team, crl)] }],
    ['the chain', alice.certificate, { trust: [root.certificate], chain: [fileOf(crl, team)] }],
    ['the file to verify', fileOf(alice, crl), { trust: [team.certificate] }],
    ['a block of another label', alice.certificate, { trust: [fileOf(team) + pemOf('CRL', crl)] }],
  ])('in %s', async (_, certificate, options) => {
    await expectRejection(() => verifyCertificate(certificate, options), REVOKED);
  });

  test('but only crls makes others mandatory', async () => {
    const chain = [team.certificate];
    const { evidence } = await verifyCertificate(alice.certificate, {
      trust: [fileOf(root, ofRoot)],
      chain,
    });
    expect(evidence).toMatchObject({
      revocation: { status: 'unknown', fault: { code: UNKNOWN } },
      faults: [],
    });
  });

  test('and a certificate among the CRLs completes a path, without being trusted', async () => {
    const crls = [fileOf(team, ofTeam, ofRoot)];
    expect(await statusOf(alice.certificate, { trust: [root.certificate], crls })).toBe('good');
    const trust = [certifyCa('Other', keyOf('Other')).certificate];
    await expectRejection(
      () => verifyCertificate(alice.certificate, { trust, crls }),
      'ERR_UNTRUSTED_CERTIFICATE',
    );
  });
});

describe('a store', () => {
  test('gives the same evidence at each use, whatever is done to its files or to a result', async () => {
    const thisUpdate = new Date(inDays(-3).setMilliseconds(0));
    const files = [root.certificate.slice(), crlBy(root, { thisUpdate }), ofTeam.slice()];
    const trust = createTrustStore({ certificates: files.slice(0, 1), crls: files.slice(1) });
    for (let use = 0; use < 2; use++) {
      const { evidence } = await verifyCertificate(alice.certificate, {
        trust,
        chain: [team.certificate],
      });
      expect(evidence).toEqual({
        publicKey: keysOf('Alice').publicKey,
        path: [alice, team, root].map(({ certificate }) =>
          expect.objectContaining({ der: certificate }),
        ),
        revocation: { status: 'good', asOf: thisUpdate },
        timestamps: [],
        faults: [],
      });
      for (const bytes of [...files, evidence.publicKey, evidence.path[2].der]) {
        bytes.fill(0);
      }
      evidence.revocation.asOf.setFullYear(2000);
    }
    await expectRejection(
      () => verifyCertificate(alice.certificate, { trust }),
      'ERR_UNTRUSTED_CERTIFICATE',
    );
  });

  test('says which file is damaged', () => {
    const options = { certificates: [root.certificate], crls: [ofRoot, ofTeam.subarray(0, 99)] };
    const error = expectError(
      () => createTrustStore(options),
      'ERR_INVALID_FORMAT',
      /^crls\[1\]: /,
    );
    expect(error).toMatchObject({
      option: 'crls',
      index: 1,
      cause: { code: 'ERR_INVALID_FORMAT' },
    });
  });

  test.each([
    {},
    { publicKeys: [], certificates: [] },
    { timestampTrust: [root.certificate] },
    { certificates: root.certificate },
    { trust: [root.certificate] },
    { publicKeys: [keysOf('Alice').publicKey], crls: [ofRoot] },
    { certificates: [root.certificate], allowMissingCrls: 'no' },
  ])('refuses the options of case %#', (options) => {
    expectError(() => createTrustStore(options), 'ERR_INVALID_ARGUMENT');
  });

  test('refuses what would be passed over beside it', async () => {
    const trust = createTrustStore({ certificates: [team.certificate] });
    const ofKeys = createTrustStore({ publicKeys: [keysOf('Alice').publicKey] });
    for (const options of [
      { trust, crls: [ofTeam] },
      { trust, allowClassical: true },
      { trust: { ...trust } },
      { trust: ofKeys },
    ]) {
      await expectRejection(
        () => verifyCertificate(alice.certificate, options),
        'ERR_INVALID_ARGUMENT',
      );
    }
  });
});

test('a refusal carries every fault, the worst first, and can be logged', async () => {
  const options = {
    trust: [root.certificate],
    chain: [team.certificate],
    crls: [revoking(team, alice, 'superseded')],
    at: inDays(2000),
  };
  const error = await verifyCertificate(alice.certificate, options).catch((refusal) => refusal);
  expect(error.evidence.faults.map(({ code }) => code)).toEqual([
    REVOKED,
    ...Array(3).fill('ERR_CERTIFICATE_EXPIRED'),
    UNKNOWN,
    UNKNOWN,
  ]);
  expect(error.evidence.revocation).toEqual({
    status: 'revoked',
    revokedAt: expect.any(Date),
    reason: 'superseded',
  });
  expect(JSON.parse(JSON.stringify(error))).toEqual({ name: 'PicnicError', code: REVOKED });
  expect(() => JSON.stringify(error.evidence)).not.toThrow();
});

describe('verifyCrl', () => {
  test("gives what the issuer's own CRL says, even an old or a classical one", async () => {
    const stale = crlBy(team, { number: 7, nextUpdate: inDays(-0.5) });
    expect(await verifyCrl(stale, { issuer: fileOf(root, team) })).toMatchObject({ number: 7 });
    const office = certifyCa('Office', classicalKey());
    expect(await verifyCrl(crlBy(office), { issuer: office.certificate })).toMatchObject({
      issuer: 'CN=Office',
    });
  });

  const withoutCrlSign = [AS_CA, extension('2.5.29.15', '03020204')];
  test.each([
    ["another CA's", ofRoot, team, 'ERR_BAD_SIGNATURE'],
    ["a namesake's", crlBy(certifyCa('Team', keyOf('Other'))), team, 'ERR_BAD_SIGNATURE'],
    ['a changed one', withBitsFlipped(ofTeam, 999), team, 'ERR_BAD_SIGNATURE'],
    ["a leaf's", crlBy(alice), alice, 'ERR_NOT_A_CA'],
    [
      'one by a CA that may not sign them',
      ofTeam,
      certify('Team', team.key, root, { extensions: withoutCrlSign }),
      'ERR_KEY_USAGE',
    ],
  ])('refuses %s', async (_, crl, { certificate }, code) => {
    await expectRejection(() => verifyCrl(crl, { issuer: certificate }), code);
  });
});
