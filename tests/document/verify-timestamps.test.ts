// Which stamps are good, and what a good one changes. Asking for one is in add-timestamp.test.ts.
import { readSignature, signDocument, verifyDocument, verifySigners } from 'picnic-pq/document';
import { crlBy, entryFor } from '../formats/support/crls.ts';
import {
  appending,
  bytes,
  edited,
  extension,
  generalizedTime,
  integer,
  nameOf,
  oid,
  pemOf,
  SET,
  SIGNATURE,
  sequence,
  tlv,
  valueAt,
} from '../formats/support/der.ts';
import {
  AS_CA,
  certify,
  certifyCa,
  classicalKey,
  picnicKey,
  SOUND_SCHEMES,
  WEAK_SCHEMES,
} from '../formats/support/holders.ts';
import { inDays, keysOf } from '../formats/support/parties.ts';
import {
  attaching,
  binding,
  certifyTsa,
  imprintOf,
  purposes,
  signatureValueOf,
  signersOf,
  TIME_STAMPING,
  TOKEN,
  tokenBy,
  withTokens,
} from '../formats/support/timestamps.ts';
import { expectRejection, utf8, withBitsFlipped } from '../support/helpers.ts';

const [BAD, REVOKED] = ['ERR_BAD_TIMESTAMP', 'ERR_CERTIFICATE_REVOKED'];
const CODE_SIGNING = '1.3.6.1.5.5.7.3.3';
const daysAgo = (days: number) => new Date(inDays(-days).setMilliseconds(0));
const STAMPED = daysAgo(100);

const document = utf8('Pay 10 to Alice');
const { secretKey, publicKey } = keysOf('Alice');
const root = certifyCa('Root', picnicKey(keysOf('Root')));
const middle = certifyCa('Middle', picnicKey(keysOf('Middle')), root, { notAfter: daysAgo(20) });
/** Her certificate has expired, but was good when the stamps were made. */
const alice = certify('Alice', picnicKey(keysOf('Alice')), middle, {
  notBefore: daysAgo(150),
  notAfter: daysAgo(50),
});
const clockRoot = certifyCa('Clock Root', classicalKey());
const clock = certifyTsa(classicalKey(), clockRoot);
let signature: Uint8Array;
let value: Uint8Array;

beforeAll(async () => {
  const certificates = [alice.certificate, middle.certificate];
  signature = await signDocument(document, { secretKey, certificates });
  value = signatureValueOf(signersOf(signature)[0]);
});

const token = (terms = {}, stamper = clock, imprint = imprintOf(value)) =>
  tokenBy(stamper, imprint, { genTime: generalizedTime(STAMPED), ...terms });
const tokenAt = (date: Date, fraction = '') => token({ genTime: generalizedTime(date, fraction) });
const trusting = { trust: [root.certificate], timestampTrust: [clockRoot.certificate] };
const verify = (tokens: Uint8Array[], options = {}) =>
  verifyDocument(document, withTokens(signature, ...tokens), { ...trusting, ...options });
const timeOf = async (...args) => (await verify(...args)).timestamp.time;

describe('with timestampTrust', () => {
  test('a signature that was made while its certificate was good stays good', async () => {
    expect(await verify([token()])).toStrictEqual({
      publicKey,
      subject: 'CN=Alice',
      claimedSigningTime: expect.any(Date),
      timestamp: { time: STAMPED, authority: 'CN=Clock' },
      evidence: expect.objectContaining({
        timestamps: [{ time: STAMPED, authority: 'CN=Clock', policy: '1.2.3.4', isTrusted: true }],
      }),
    });
    // Long after the authority's own certificate has expired.
    expect(await timeOf([token()], { at: inDays(9000) })).toEqual(STAMPED);
  });

  test("the chain is judged at the stamp's time", async () => {
    await expectRejection(() => verify([tokenAt(daysAgo(40))]), 'ERR_CERTIFICATE_EXPIRED');
    await expectRejection(() => verify([tokenAt(daysAgo(160))]), 'ERR_CERTIFICATE_NOT_YET_VALID');
  });

  test('a stamp that is later than `at` does not count, also by key', async () => {
    for (const options of [{}, { publicKey, trust: undefined }]) {
      expect(await timeOf([token()], { ...options, at: STAMPED })).toEqual(STAMPED);
      await expectRejection(
        () => verify([token()], { ...options, at: daysAgo(101) }),
        BAD,
        /after/,
      );
    }
  });

  test('a stamp is needed, also by key', async () => {
    const byKey = { publicKey, timestampTrust: trusting.timestampTrust };
    for (const options of [trusting, byKey]) {
      await expectRejection(() => verifyDocument(document, signature, options), BAD);
    }
    expect(await timeOf([token()], { ...byKey, trust: undefined })).toEqual(STAMPED);
  });

  test('a stamp saves no changed document, and vouches for no signer', async () => {
    await expectRejection(
      () => verifyDocument(utf8(''), withTokens(signature, token()), trusting),
      'ERR_DOCUMENT_CHANGED',
    );
    await expectRejection(
      () =>
        verify([token()], { trust: [clockRoot.certificate], timestampTrust: [root.certificate] }),
      'ERR_UNTRUSTED_CERTIFICATE',
    );
  });

  test("one signer's stamp does nothing for another", async () => {
    const bob = keysOf('Bob');
    const addTo = withTokens(signature, token());
    const both = await signDocument(document, { secretKey: bob.secretKey, addTo });
    const borrowing = (signer) => (signer[6] === 3 ? attaching(token())(signer) : signer);
    const borrowed = edited(both, SIGNATURE.signers, tlv(SET, ...signersOf(both).map(borrowing)));
    for (const each of [both, borrowed]) {
      const results = await verifySigners(document, each, {
        publicKeys: [publicKey, bob.publicKey],
        timestampTrust: trusting.timestampTrust,
      });
      expect(results.flatMap(({ value }) => (value ? [value.publicKey] : []))).toEqual([publicKey]);
      expect(results.flatMap(({ reason }) => reason?.code ?? [])).toEqual([BAD]);
    }
  });

  test.each([[[]], [null], ['PEM']])('which may not be %j', async (timestampTrust) => {
    await expectRejection(() => verify([token()], { timestampTrust }), 'ERR_INVALID_ARGUMENT');
  });
});

test('without timestampTrust a stamp changes nothing, good or bad', async () => {
  const unasked = { timestampTrust: undefined };
  const plain = await verifyDocument(document, signature, { trust: trusting.trust, at: STAMPED });
  for (const each of [token(), sequence('0500')]) {
    await expectRejection(() => verify([each], unasked), 'ERR_CERTIFICATE_EXPIRED');
    const { evidence, ...verdict } = await verify([each], { ...unasked, at: STAMPED });
    expect({ ...verdict, evidence: { ...evidence, timestamps: [] } }).toStrictEqual(plain);
    expect(evidence.timestamps).not.toContainEqual(expect.objectContaining({ isTrusted: true }));
  }
});

test('readSignature gives the time as a claim', () => {
  const [signer] = readSignature(withTokens(signature, token())).signers;
  expect(signer.claimedStampTime).toEqual(STAMPED);
  expect(readSignature(withTokens(signature, sequence())).signers).toHaveLength(1);
});

describe('a token is good', () => {
  test.each([...SOUND_SCHEMES, 'Picnic'])('from an authority of %s', async (scheme) => {
    const key = scheme === 'Picnic' ? picnicKey(keysOf('Clock')) : classicalKey(scheme);
    const stamper = certifyTsa(key, clockRoot);
    const good = token({}, stamper);
    expect(await timeOf([good])).toEqual(STAMPED);
    await expectRejection(() => verify([withBitsFlipped(good, good.length - 9)]), BAD);
  });

  test.each([
    [
      'with rsaEncryption for its algorithm',
      () => {
        const algorithm = sequence(oid('1.2.840.113549.1.1.1'), '0500');
        return token({}, certifyTsa({ ...classicalKey('RSA'), algorithm }, clockRoot));
      },
    ],
    ['with a SHA-256 imprint', () => token({}, clock, imprintOf(value, 'sha256'))],
    ['with a SHA-384 imprint', () => token({}, clock, imprintOf(value, 'sha384'))],
    [
      'with NULL after its hash',
      () => token({}, clock, edited(imprintOf(value), [0], appending('0500'))),
    ],
    ['bound by ESSCertID', () => token({ bindings: [binding(clock.certificate, 'sha1')] })],
    ['bound by SHA-512', () => token({ bindings: [binding(clock.certificate, 'sha512')] })],
    [
      'with accuracy, ordering, a nonce, a name and an extension',
      () => {
        const name = tlv(0xa0, tlv(0xa4, valueAt(clock.certificate, [0, 5])));
        const extensions = tlv(0xa1, extension('1.2.3', '0500'));
        return token({ lastFields: ['3003020101', '0101ff', integer(5), name, extensions] });
      },
    ],
    [
      'with an extension that spells out that it is not critical',
      () => token({ lastFields: [tlv(0xa1, sequence(oid('1.2.3'), '010100', '04020500'))] }),
    ],
    [
      "that gives one of its authority's alternative names",
      () => {
        const name = tlv(0x82, utf8('tsa.example'));
        const extensions = [purposes([TIME_STAMPING]), extension('2.5.29.17', sequence(name))];
        const stamper = certifyTsa(clock.key, clockRoot, { extensions });
        return token({ lastFields: [tlv(0xa0, name)] }, stamper);
      },
    ],
    [
      'through an intermediate that it carries',
      () => {
        const ca = certifyCa('Clock CA', classicalKey(), clockRoot);
        const stamper = certifyTsa(clock.key, ca);
        return token({ certificates: [ca.certificate, stamper.certificate] }, stamper);
      },
    ],
  ])('%s', async (_, make) => {
    expect(await timeOf([make()])).toEqual(STAMPED);
  });

  test('through an intermediate in chain, also for a bare key', async () => {
    const ca = certifyCa('Clock CA', classicalKey(), clockRoot);
    const tokens = [token({}, certifyTsa(clock.key, ca))];
    const chain = [ca.certificate];
    await expectRejection(() => verify(tokens), BAD, /no trusted root/);
    expect(await timeOf(tokens, { chain })).toEqual(STAMPED);
    expect(await timeOf(tokens, { chain, publicKey, trust: undefined })).toEqual(STAMPED);
  });

  test('with a fraction of a second', async () => {
    expect((await timeOf([tokenAt(STAMPED, '.25')])) - STAMPED).toBe(250);
    expect((await timeOf([tokenAt(STAMPED, '.123456')])) - STAMPED).toBe(123);
  });

  test("without its authority's certificate, if that is the trusted one", async () => {
    const timestampTrust = [clock.certificate];
    expect(await timeOf([token({ certificates: [] })], { timestampTrust })).toEqual(STAMPED);
  });
});

describe('a token is bad', () => {
  const from = (terms, issuer = clockRoot) => token({}, certifyTsa(clock.key, issuer, terms));
  const twin = certifyTsa(clock.key, clockRoot);

  test('if it was moved from another signature, even of this key and document', async () => {
    const other = signatureValueOf(signersOf(await signDocument(document, { secretKey }))[0]);
    await expectRejection(() => verify([token({}, clock, imprintOf(other))]), BAD, /another/);
  });

  test.each([
    ['over the document', () => token({}, clock, imprintOf(document))],
    ['with a SHA-1 imprint', () => token({}, clock, imprintOf(value, 'sha1'))],
    ['with an empty imprint', () => token({}, clock, edited(imprintOf(value), [1], '0400'))],
    [
      'whose time was changed',
      () => edited(token(), TOKEN.info, valueAt(tokenAt(daysAgo(101)), TOKEN.info)),
    ],
    ['from an authority without the usage', () => from({ extensions: [] })],
    ['from one with another usage', () => from({ extensions: [purposes([CODE_SIGNING])] })],
    ['from one with any usage', () => from({ extensions: [purposes(['2.5.29.37.0'])] })],
    [
      'from one with a second usage',
      () => from({ extensions: [purposes([TIME_STAMPING, CODE_SIGNING])] }),
    ],
    [
      'from one whose usage is not critical',
      () => from({ extensions: [purposes([TIME_STAMPING], { critical: false })] }),
    ],
    [
      'from one whose key only encrypts',
      () => from({ extensions: [purposes([TIME_STAMPING]), extension('2.5.29.15', '03020520')] }),
    ],
    [
      'from one with an unknown critical extension',
      () =>
        from({
          extensions: [purposes([TIME_STAMPING]), extension('1.2.3', '0500', { critical: true })],
        }),
    ],
    ['from one that had expired', () => from({ notAfter: daysAgo(101) })],
    ['from one that was not yet valid', () => from({ notBefore: daysAgo(99) })],
    ["from one under a namesake's root", () => from({}, certifyCa('Clock Root', classicalKey()))],
    ["from one under the signer's root", () => from({}, root)],
    ['from one that vouches for itself', () => token({}, certifyTsa(clock.key))],
    ...[
      ['a leaf', []],
      ['a CA for other work', [AS_CA, purposes([CODE_SIGNING])]],
    ].map(([name, extensions]) => [
      `from one under ${name}`,
      () => {
        const issuer = certify('Between', classicalKey(), clockRoot, { extensions });
        const stamper = certifyTsa(clock.key, issuer);
        return token({ certificates: [stamper.certificate, issuer.certificate] }, stamper);
      },
    ]),
    ...WEAK_SCHEMES.map((scheme) => [
      `signed with ${scheme}`,
      () => token({}, certifyTsa(classicalKey(scheme), clockRoot)),
    ]),
    ['signed with another key', () => token({}, { ...clock, key: classicalKey() })],
    ['without its certificate', () => token({ certificates: [] })],
    ['that is not bound to a certificate', () => token({ bindings: [] })],
    ['that is bound to another', () => token({ bindings: [binding(twin.certificate)] })],
    [
      'bound to another by ESSCertID',
      () => token({ bindings: [binding(twin.certificate, 'sha1')] }),
    ],
    ['whose content is plain data', () => token({ contentType: '1.2.840.113549.1.7.1' })],
    ['that was signed as plain data', () => token({ signedContentType: '1.2.840.113549.1.7.1' })],
    ['without signed attributes', () => edited(token(), SIGNATURE.attributes, '')],
    ['without a signer', () => edited(token(), SIGNATURE.signers, '3100')],
    [
      'with two signers',
      () => edited(token(), SIGNATURE.signers, appending(signersOf(token())[0])),
    ],
    [
      'with an unknown critical extension',
      () => token({ lastFields: [tlv(0xa1, extension('1.2.3', '0500', { critical: true }))] }),
    ],
    ['with a time of no zone', () => token({ genTime: tlv(0x18, utf8('20260101000000')) })],
    [
      'that gives another name',
      () => token({ lastFields: [tlv(0xa0, tlv(0xa4, nameOf('Notary')))] }),
    ],
    [
      'that gives a host that is not its own',
      () => token({ lastFields: [tlv(0xa0, tlv(0x82, utf8('a.example')))] }),
    ],
    ['that is junk', () => bytes('0500')],
  ])('%s', async (_, make) => {
    await expectRejection(() => verify([make()]), BAD);
  });
});

describe('of several stamps', () => {
  test('the earliest good one counts', async () => {
    const forged = token({ genTime: generalizedTime(daysAgo(120)) }, certifyTsa(clock.key));
    const tokens = [tokenAt(daysAgo(10)), forged, token(), sequence()];
    expect(await timeOf(tokens)).toEqual(STAMPED);
    expect(await timeOf(tokens.toReversed())).toEqual(STAMPED);
  });

  test('after four forgeries in a file no more are checked, but strangers do not count', async () => {
    async function refusalsWith(stamper) {
      const four = [1, 2, 3, 4].map((days) =>
        token({ genTime: generalizedTime(daysAgo(days)) }, stamper),
      );
      const signer = valueAt(signature, SIGNATURE.signer);
      // Signers are taken in the order of their bytes, and the longer one is the later.
      const padded = token({ lastFields: [tlv(0xa1, extension('1.2.3', new Uint8Array(9000)))] });
      const copies = [attaching(...four)(signer), attaching(padded)(signer)];
      const [forwards, backwards] = await Promise.all(
        [copies, copies.toReversed()].map(async (signers) => {
          const file = edited(signature, SIGNATURE.signers, tlv(SET, ...signers));
          const results = await verifySigners(document, file, trusting);
          return results.map(({ reason }) => reason?.code);
        }),
      );
      expect(backwards).toEqual(forwards);
      return forwards;
    }
    const stranger = certifyTsa(classicalKey(), certifyCa('Other Root', classicalKey()));
    expect(await refusalsWith(stranger)).toEqual([undefined]);
    expect(await refusalsWith({ ...clock, key: classicalKey() })).toEqual([BAD]);
  });

  test('four are the limit', async () => {
    await expectRejection(() => verify(Array(5).fill(token())), BAD, /4/);
  });
});

describe('with lists', () => {
  const revoking = (holder, terms) => [
    crlBy(root, { entries: holder === middle ? [entryFor(middle, terms)] : [] }),
    crlBy(middle, { entries: holder === alice ? [entryFor(alice, terms)] : [] }),
  ];
  const later = daysAgo(70);

  describe.each([
    ['the signer', alice],
    ['their CA', middle],
  ])('%s', (_, holder) => {
    test.each(['superseded', 'affiliationChanged', 'cessationOfOperation', 'privilegeWithdrawn'])(
      'may be revoked after the stamp, as %s',
      async (reason) => {
        const crls = revoking(holder, { date: later, reason });
        const { timestamp, evidence } = await verify([token()], { crls });
        expect(timestamp.time).toEqual(STAMPED);
        expect(evidence.revocation).toMatchObject({ status: 'good', revokedAt: later, reason });
        const unasked = { crls, timestampTrust: undefined };
        await expectRejection(() => verify([token()], unasked), REVOKED);
      },
    );

    test.each(['keyCompromise', 'cACompromise', 'aACompromise', 'unspecified', undefined])(
      'may not be, as %s',
      async (reason) => {
        const crls = revoking(holder, { date: later, reason });
        await expectRejection(() => verify([token()], { crls }), REVOKED);
      },
    );

    test("nor before the stamp, nor in the stamp's own second", async () => {
      for (const date of [daysAgo(101), STAMPED]) {
        const crls = revoking(holder, { date, reason: 'superseded' });
        await expectRejection(() => verify([token()], { crls }), REVOKED);
        await expectRejection(() => verify([tokenAt(STAMPED, '.5')], { crls }), REVOKED);
      }
    });
  });

  test('a reason that we do not know is not taken for a harmless one', async () => {
    const crls = revoking(alice, { date: later, reason: 77 });
    await expectRejection(() => verify([token()], { crls }), 'ERR_REVOCATION_UNKNOWN', /reason/);
  });

  test('an invalidity date before the stamp counts, though the entry is later', async () => {
    const extensions = [extension('2.5.29.24', generalizedTime(daysAgo(101)))];
    const crls = revoking(alice, { date: later, reason: 'superseded', extensions });
    await expectRejection(() => verify([token()], { crls }), REVOKED);
  });

  test('of two entries for one certificate, the stricter counts', async () => {
    const entries = ['superseded', 'keyCompromise'].map((reason) =>
      entryFor(alice, { date: later, reason }),
    );
    for (const each of [entries, entries.toReversed()]) {
      const crls = [crlBy(root), crlBy(middle, { entries: each })];
      await expectRejection(() => verify([token()], { crls }), REVOKED);
    }
  });

  test("they must be current now, and not at the stamp's time", async () => {
    const then = { thisUpdate: daysAgo(101), nextUpdate: daysAgo(90) };
    const crls = [crlBy(root), crlBy(middle, then)];
    await expectRejection(() => verify([token()], { crls }), 'ERR_REVOCATION_UNKNOWN');
    await expectRejection(() => verify([token()], { crls: [] }), 'ERR_REVOCATION_UNKNOWN');
    const harmless = {
      ...then,
      entries: [entryFor(alice, { date: daysAgo(95), reason: 'superseded' })],
    };
    await expectRejection(
      () => verify([token()], { crls: [crlBy(root), crlBy(middle, harmless)] }),
      'ERR_REVOCATION_UNKNOWN',
    );
  });

  describe("the authority's issuer", () => {
    const verifyWith = (...lists) => verify([token()], { crls: [...revoking(), ...lists] });
    const naming = (reason) => ({ entries: [entryFor(clock, { date: later, reason })] });
    const namesake = certifyCa('Clock Root', classicalKey());

    test('needs none, but one that revokes the authority counts', async () => {
      await expect(verifyWith()).resolves.toHaveProperty('timestamp');
      const [retired, stolen] = ['cessationOfOperation', 'keyCompromise'].map(naming);
      await expect(verifyWith(crlBy(clockRoot, retired))).resolves.toHaveProperty('timestamp');
      await expectRejection(() => verifyWith(crlBy(clockRoot, stolen)), BAD, /was revoked/);
    });

    test('counts beside a bare key too, and in the file of its root', async () => {
      const stolen = crlBy(clockRoot, naming('keyCompromise'));
      const byKey = { publicKey, trust: undefined };
      await expectRejection(() => verify([token()], { ...byKey, crls: [stolen] }), BAD, /revoked/);
      const timestampTrust = [
        pemOf('CERTIFICATE', clockRoot.certificate) + pemOf('X509 CRL', stolen),
      ];
      await expectRejection(() => verify([token()], { timestampTrust }), BAD, /revoked/);
    });

    test("is not concerned by a list that says it is another key's", async () => {
      const extensions = [extension('2.5.29.35', sequence(tlv(0x80, '01')))];
      const list = crlBy(namesake, { ...naming('keyCompromise'), extensions });
      await expect(verifyWith(list)).resolves.toHaveProperty('timestamp');
    });

    const partial = { extensions: [extension('2.5.29.28', '30038201ff', { critical: true })] };

    test.each([
      ['partial', crlBy(clockRoot, partial)],
      ['stale', crlBy(clockRoot, { thisUpdate: daysAgo(9), nextUpdate: daysAgo(1) })],
      ['forged', crlBy(namesake)],
    ])('has no list passed over for being %s', async (_, list) => {
      await expectRejection(() => verifyWith(list), BAD, /may have been revoked/);
    });
  });
});
