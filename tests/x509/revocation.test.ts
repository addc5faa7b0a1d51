// If lists are asked for, a missing, stale or forged one is a refusal, never a pass.
import { createHash } from 'node:crypto';
import { createCrl, crlToPem, verifyCertificate } from 'picnic-pq/x509';
import { crlBy, entryFor, entryWithSerial, manyEntries } from '../formats/support/crls.ts';
import { extension, integer, nameOf, oid, sequence, tlv } from '../formats/support/der.ts';
import { AS_CA, certify, certifyCa, classicalKey, picnicKey } from '../formats/support/holders.ts';
import { inDays, keysOf } from '../formats/support/parties.ts';
import { expectRejection, withBitsFlipped } from '../support/helpers.ts';

const [UNKNOWN, REVOKED] = ['ERR_REVOCATION_UNKNOWN', 'ERR_CERTIFICATE_REVOKED'];
const critical = { critical: true };

const keyOf = (name: string) => picnicKey(keysOf(name));
const root = certifyCa('Root', keyOf('Root'));
const middle = certifyCa('Middle', keyOf('Middle'), root);
const leaf = certify('Leaf', keyOf('Leaf'), middle);
const [ofRoot, ofMiddle] = [crlBy(root), crlBy(middle)];
const naming = { entries: [entryFor(leaf)] };

const verify = (crls, options = {}, { certificate } = leaf) =>
  verifyCertificate(certificate, {
    trust: [root.certificate],
    chain: [middle.certificate],
    crls,
    ...options,
  });

/** Beside the root's clean list. Gives 'valid' or the code, which must not depend on their order. */
async function verdictWith(...lists: Uint8Array[]): Promise<string> {
  const [forwards, backwards] = await Promise.all(
    [lists, lists.toReversed()].map((each) =>
      verify([ofRoot, ...each]).then(
        () => 'valid',
        ({ code }) => code,
      ),
    ),
  );
  expect(backwards).toBe(forwards);
  return forwards;
}

test('every certificate below the root needs a list from its issuer', async () => {
  expect(await verify([ofRoot, ofMiddle])).toHaveLength(3);
  expect(await verify([crlToPem(ofMiddle) + crlToPem(ofRoot)])).toHaveLength(3);
  await expectRejection(() => verify([]), UNKNOWN);
  await expectRejection(() => verify([ofRoot]), UNKNOWN, /Leaf/);
  await expectRejection(() => verify([ofMiddle]), UNKNOWN, /Middle/);
});

test('a trusted certificate needs none, and without crls nothing is checked', async () => {
  expect(await verify([ofMiddle], { trust: [middle.certificate] })).toHaveLength(2);
  expect(await verify([], { trust: [leaf.certificate] })).toHaveLength(1);
  expect(await verify(undefined)).toHaveLength(3);
});

test('a revoked leaf is refused, by a list of ours too', async () => {
  const ours = await createCrl({
    issuer: middle.certificate,
    secretKey: keysOf('Middle').secretKey,
    revoked: [{ certificate: leaf.certificate, reason: 'keyCompromise' }],
  });
  await expectRejection(() => verify([ofRoot, ours]), REVOKED, /Leaf.*keyCompromise/);
  expect(await verdictWith(crlBy(middle, naming))).toBe(REVOKED);
});

test('a revoked intermediate takes its leaves with it, whatever its own list says', async () => {
  const revoking = crlBy(root, { entries: [entryFor(middle)] });
  await expectRejection(() => verify([revoking, ofMiddle]), REVOKED, /Middle/);
  await expectRejection(() => verify([revoking]), REVOKED, /Middle/);
});

test('an intermediate that was issued again is found beside the revoked one', async () => {
  const again = certifyCa('Middle', middle.key, root);
  const crls = [crlBy(root, { entries: [entryFor(middle, { reason: 'superseded' })] }), ofMiddle];
  const path = await verify(crls, { chain: [middle.certificate, again.certificate] });
  expect(path[1].der).toEqual(again.certificate);
});

test("a serial number means nothing on another issuer's list", async () => {
  expect(await verify([crlBy(root, naming), ofMiddle])).toHaveLength(3);
});

test('an entry is found among many', async () => {
  const others = manyEntries(5000, { reason: 'superseded' });
  expect(await verdictWith(crlBy(middle, { entries: [others] }))).toBe('valid');
  expect(await verdictWith(crlBy(middle, { entries: [others, entryFor(leaf)] }))).toBe(REVOKED);
});

describe('a list counts only if the key that signed the certificate signed it', () => {
  const namesake = certifyCa('Middle', keyOf('Other'), root);

  test('not if another CA of the same name did', async () => {
    const chain = [middle.certificate, namesake.certificate];
    await expectRejection(() => verify([ofRoot, crlBy(namesake)], { chain }), UNKNOWN);
  });

  test('nor another root of the same name, even a trusted one', async () => {
    const other = certifyCa('Root', keyOf('Other'));
    const trust = [other.certificate, root.certificate];
    await expectRejection(() => verify([crlBy(other), ofMiddle], { trust }), UNKNOWN);
    const revoking = crlBy(other, { entries: [entryFor(middle)], number: 9 });
    expect(await verify([revoking, ofRoot, ofMiddle], { trust })).toHaveLength(3);
  });

  test('nor a classical key, nor the same key under another name', async () => {
    const crls = [ofRoot, crlBy(certifyCa('Middle', classicalKey()))];
    await expectRejection(() => verify(crls, { allowClassical: true }), UNKNOWN);
    expect(await verdictWith(crlBy(certifyCa('Other', middle.key)))).toBe(UNKNOWN);
  });

  test('nor if it was changed', async () => {
    const list = crlBy(middle, { entries: [entryWithSerial(integer(0xbadc0de))] });
    const changed = withBitsFlipped(list, Buffer.from(list).indexOf('0badc0de', 'hex'), 1);
    expect([await verdictWith(list), await verdictWith(changed)]).toEqual(['valid', UNKNOWN]);
  });

  test('so forged ones do not outrank a genuine one, however many there are', async () => {
    const forged = Array.from({ length: 80 }, (_, at) => crlBy(namesake, { number: 2 + at }));
    const genuine = crlBy(middle, naming);
    expect(await verdictWith(forged[0], genuine)).toBe(REVOKED);
    expect(await verdictWith(ofMiddle, ...forged, genuine)).not.toBe('valid');
  });

  test('and only if that key may sign lists', async () => {
    const allowing = (bits) => {
      const extensions = [AS_CA, extension('2.5.29.15', bits, critical)];
      return { chain: [certify('Middle', middle.key, root, { extensions }).certificate] };
    };
    expect(await verify([ofRoot, ofMiddle], allowing('03020106'))).toHaveLength(3);
    await expectRejection(() => verify([ofRoot, ofMiddle], allowing('03020204')), UNKNOWN);
  });

  test('and, over a digest, only with allowPrehash', async () => {
    const key = {
      ...middle.key,
      algorithm: sequence(oid('1.3.6.1.4.1.22554.2.6.2.1')),
      sign: (data) => middle.key.sign(createHash('sha512').update(data).digest()),
    };
    const crls = [ofRoot, crlBy({ ...middle, key })];
    expect(await verify(crls, { allowPrehash: true })).toHaveLength(3);
    await expectRejection(() => verify(crls), UNKNOWN);
  });
});

describe('a list must be current', () => {
  test('from its first second to its last', async () => {
    const [thisUpdate, nextUpdate] = [5, 10].map(
      (days) => new Date(inDays(days).setMilliseconds(0)),
    );
    const crls = [ofRoot, crlBy(middle, { thisUpdate, nextUpdate })];
    const at = (date, offset) => verify(crls, { at: new Date(date.getTime() + offset) });
    expect(await at(thisUpdate, 0)).toHaveLength(3);
    expect(await at(nextUpdate, 0)).toHaveLength(3);
    await expectRejection(() => at(thisUpdate, -1000), UNKNOWN);
    await expectRejection(() => at(nextUpdate, 1000), UNKNOWN);
  });

  test('which one without an end never is', async () => {
    expect(await verdictWith(crlBy(middle, { nextUpdate: null }))).toBe(UNKNOWN);
  });

  test('to clear a certificate, but not to condemn it', async () => {
    const stale = { thisUpdate: inDays(-2), nextUpdate: inDays(-1) };
    expect(await verdictWith(crlBy(middle, stale))).toBe(UNKNOWN);
    expect(await verdictWith(crlBy(middle, { ...stale, ...naming }))).toBe(REVOKED);
  });
});

describe('of several lists from one issuer', () => {
  const older = { number: 255, thisUpdate: inDays(-5) };
  const newer = { number: 256, thisUpdate: inDays(-4) };
  const verdictOf = (...terms) => verdictWith(...terms.map((each) => crlBy(middle, each)));

  test('an older one does not clear what the newer revokes', async () => {
    expect(await verdictOf(older, { ...newer, ...naming })).toBe(REVOKED);
    expect(await verdictOf(older, { ...older, number: 256, ...naming })).toBe(REVOKED);
    const large = 2n ** 80n;
    expect(await verdictOf({ number: large }, { number: large + 1n, ...naming })).toBe(REVOKED);
  });

  test('a newer one does not clear what the older revokes, nor one of the same number', async () => {
    expect(await verdictOf({ ...older, ...naming }, newer)).toBe(REVOKED);
    expect(await verdictOf({ ...older, ...naming }, { ...newer, number: 255 })).toBe(REVOKED);
  });

  test("seventy by the CA's new key do not hide the old key's", async () => {
    const successor = certifyCa('Middle', keyOf('Other'), root);
    const ofSuccessor = Array.from({ length: 70 }, (_, at) =>
      crlBy(successor, { number: 300 + at }),
    );
    expect(await verdictWith(...ofSuccessor, crlBy(middle, older))).toBe('valid');
  });

  test('nor does it stand in for a newer one of this key that is damaged', async () => {
    const ca = certify('Middle', middle.key, root, {
      extensions: [AS_CA, extension('2.5.29.14', '040107')],
    });
    const extensions = [extension('2.5.29.35', '3003800107')];
    const [first, second] = [older, newer].map((terms) => crlBy(ca, { ...terms, extensions }));
    const withDamaged = (good, bad) =>
      verify([ofRoot, good, withBitsFlipped(bad, 999)], { chain: [ca.certificate] });
    await expectRejection(() => withDamaged(first, second), UNKNOWN, /newest CRL.*damaged/);
    expect(await withDamaged(second, first)).toHaveLength(3);
  });

  test('only a greater number, in the same scope, lifts a hold', async () => {
    const held = { ...older, entries: [entryFor(leaf, { reason: 'certificateHold' })] };
    const extensions = [extension('2.5.29.28', '30038101ff', critical)];
    for (const later of [{ number: 255 }, { number: null }, { extensions }]) {
      expect(await verdictOf(held, { ...newer, ...later })).toBe(REVOKED);
    }
  });

  test('the newer lifts a hold', async () => {
    const entries = [entryFor(leaf, { reason: 'certificateHold' })];
    expect(await verdictOf({ ...older, entries })).toBe(REVOKED);
    expect(await verdictOf({ ...older, entries }, newer)).toBe('valid');
  });

  test('an older one does not stand in for a newer that is stale', async () => {
    expect(await verdictOf(older, { ...newer, nextUpdate: inDays(-1) })).toBe(UNKNOWN);
    expect(await verdictOf({ ...older, nextUpdate: inDays(-1) }, newer)).toBe('valid');
  });

  test('both count if neither is plainly the newer', async () => {
    const restarted = { ...newer, number: 1 };
    expect(await verdictOf({ ...older, ...naming }, restarted)).toBe(REVOKED);
    expect(await verdictOf(older, { ...restarted, ...naming })).toBe(REVOKED);
    expect(await verdictOf(older, { ...older, ...naming })).toBe(REVOKED);
  });
});

describe('a list that may not tell the whole story', () => {
  const PARTIAL = [
    ['a delta list', { extensions: [extension('2.5.29.27', integer(1), critical)] }],
    [
      'a delta list that is not marked critical',
      { extensions: [extension('2.5.29.27', '020101')] },
    ],
    ['an indirect list', { extensions: [extension('2.5.29.28', '30038401ff', critical)] }],
    ['a malformed scope', { extensions: [extension('2.5.29.28', '30020500')] }],
    ['an unknown critical extension', { extensions: [extension('1.2.3', '0500', critical)] }],
    ...[
      ['an unknown critical extension on an entry', extension('1.2.3', '0500', critical)],
      [
        "another issuer's entry",
        extension('2.5.29.29', sequence(tlv(0xa4, nameOf('A'))), critical),
      ],
    ].map(([name, each]) => [
      name,
      { entries: [entryWithSerial(integer(0xffff), { extensions: [each] })] },
    ]),
  ];

  test.each(PARTIAL)('is not usable: %s', async (_, terms) => {
    const partial = crlBy(middle, { ...terms, number: 2, thisUpdate: inDays(-0.5) });
    expect(await verdictWith(partial)).toBe(UNKNOWN);
    expect(await verdictWith(partial, ofMiddle)).toBe(UNKNOWN);
    expect(await verdictWith(partial, crlBy(middle, naming))).toBe(REVOKED);
  });

  test('is not one with unknown extensions that are not critical', async () => {
    const extensions = [extension('1.2.3', '0500')];
    const entries = [entryWithSerial(integer(0xffff), { extensions })];
    expect(await verdictWith(crlBy(middle, { extensions, entries }))).toBe('valid');
  });
});

describe('a CRL with an issuing distribution point', () => {
  const pointAt = (url) => tlv(0xa0, tlv(0xa0, tlv(0x86, Buffer.from(url))));
  const pointing = certify('Leaf', leaf.key, middle, {
    extensions: [extension('2.5.29.31', sequence(sequence(pointAt('https://ca.example/1.0/crl'))))],
  });
  // As step-ca writes it: critical, with a URL, and for leaves only.
  const publishedAt = (url, terms = {}) =>
    crlBy(middle, {
      extensions: [extension('2.5.29.28', sequence(pointAt(url), '8101ff'), critical)],
      ...terms,
    });

  test('is used for a certificate that names that point, and not for another', async () => {
    const crls = [ofRoot, publishedAt('https://CA.example/1.0/crl')];
    expect((await verify(crls, {}, pointing)).evidence.revocation.status).toBe('good');
    await expectRejection(() => verify(crls), UNKNOWN, /other certificates/);
    const elsewhere = [ofRoot, publishedAt('https://ca.example/1.0/CRL')];
    await expectRejection(() => verify(elsewhere, {}, pointing), UNKNOWN);
  });

  test('does not hide a whole CRL, and still revokes outside its scope', async () => {
    expect(await verdictWith(publishedAt('http://a.example', { number: 2 }), ofMiddle)).toBe(
      'valid',
    );
    expect(await verdictWith(publishedAt('http://a.example', naming), ofMiddle)).toBe(REVOKED);
  });
});

describe('serial numbers are compared as integers', () => {
  test.each([
    ['020180', '020180', REVOKED],
    ['020100', '020100', REVOKED],
    ['02020080', '02020080', REVOKED],
    ['02020080', '020180', 'valid'],
    ['020180', '02020080', 'valid'],
    ['020101', '02020100', 'valid'],
    ['02087000000000000001', '02087000000000000002', 'valid'],
  ])('%s beside %s: %s', async (own, listed, expected) => {
    const holder = certify('Leaf', leaf.key, middle, { serial: Buffer.from(own, 'hex') });
    const list = crlBy(middle, { entries: [entryWithSerial(Buffer.from(listed, 'hex'))] });
    const verdict = await verify([ofRoot, list], {}, holder).catch((error) => error);
    expect(verdict.code ?? 'valid').toBe(expected);
  });

  test('so padding does not hide one', async () => {
    const holder = certify('Leaf', leaf.key, middle, { serial: integer(5) });
    const list = crlBy(middle, { entries: [entryWithSerial(tlv(2, '0005'))] });
    await expectRejection(() => verify([ofRoot, list], {}, holder), REVOKED);
  });
});

test('revocation is reported before expiry, and a missing list after it', async () => {
  const at = inDays(2000);
  await expectRejection(() => verify([crlBy(middle, naming)], { at }), REVOKED);
  await expectRejection(() => verify([], { at }), 'ERR_CERTIFICATE_EXPIRED');
});

test('nothing in crls is passed over', async () => {
  for (const crls of [ofRoot, null, crlToPem(ofRoot), [ofRoot, ofMiddle, undefined]]) {
    await expectRejection(() => verify(crls), 'ERR_INVALID_ARGUMENT');
  }
  for (const other of [root.certificate, '', 'Not found', ofMiddle.subarray(0, -1)]) {
    await expectRejection(() => verify([ofRoot, ofMiddle, other]), 'ERR_INVALID_FORMAT');
  }
});

test('a list that changes after the call, or between calls, is judged as it was given', async () => {
  const list = crlBy(middle, naming);
  const verdict = verify([ofRoot, list]);
  list.fill(0);
  await expectRejection(() => verdict, REVOKED);

  const clean = ofMiddle.slice();
  expect(await verify([ofRoot, clean])).toHaveLength(3);
  clean[clean.length - 100] ^= 1;
  await expectRejection(() => verify([ofRoot, clean]), UNKNOWN);
});
