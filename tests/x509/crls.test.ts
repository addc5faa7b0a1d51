// Making and reading revocation lists. What they do to a verdict is in revocation.test.ts.
import { AsnConvert } from '@peculiar/asn1-schema';
import { Certificate, CertificateList } from '@peculiar/asn1-x509';
import { sign, verify } from 'picnic-pq';
import { identify } from 'picnic-pq/keys';
import { createCrl, crlToPem, readCertificates, readCrl, verifyCertificate } from 'picnic-pq/x509';
import {
  crlBy,
  entryFor,
  entryWithSerial,
  manyEntries,
  REASON_CODES,
} from '../formats/support/crls.ts';
import {
  appending,
  edited,
  extension,
  integer,
  pemOf,
  sequence,
  valueAt,
} from '../formats/support/der.ts';
import { AS_CA, certify, certifyCa, holderOf, picnicKey } from '../formats/support/holders.ts';
import { DAY, inDays, keysOf, type Party, party } from '../formats/support/parties.ts';
import { expectError, expectRejection, hex, withBitsFlipped } from '../support/helpers.ts';

const [JANUARY, MARCH] = [new Date('2024-01-02T03:04:05Z'), new Date('2024-03-01')];
let root: Party;
let leaf: Party;
let serialNumber: string;

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  leaf = await party('Leaf', root);
  [{ serialNumber }] = readCertificates(leaf.certificate);
});

const create = (options = {}) =>
  createCrl({ issuer: root.certificate, secretKey: root.secretKey, ...options });
const revokedBy = async (options) => readCrl(await create(options)).revoked;

test("a list has version 2, its issuer's key identifier, a number and an end", async () => {
  const list = await create({ revoked: [{ serialNumber: '80', date: JANUARY }] });
  const { tbsCertList, signature, signatureAlgorithm } = AsnConvert.parse(list, CertificateList);
  const extensions = (all) =>
    Object.fromEntries(all.map(({ extnID, extnValue }) => [extnID, hex(extnValue.buffer)]));
  const ofRoot = extensions(
    AsnConvert.parse(root.certificate, Certificate).tbsCertificate.extensions,
  );

  expect(tbsCertList.version).toBe(1);
  expect(extensions(tbsCertList.crlExtensions)).toEqual({
    '2.5.29.35': `30168014${ofRoot['2.5.29.14'].slice(4)}`,
    '2.5.29.20': '020101',
  });
  expect(tbsCertList.crlExtensions.some(({ critical }) => critical)).toBe(false);
  expect(tbsCertList.nextUpdate.getTime() - tbsCertList.thisUpdate.getTime()).toBe(30 * DAY);
  expect(hex(tbsCertList.revokedCertificates[0].userCertificate)).toBe('0080');
  expect(signatureAlgorithm.algorithm).toBe('1.3.6.1.4.1.22554.2.6.2');
  expect(verify(signature, valueAt(list, [0]), root.publicKey)).toBe(true);
});

test('an empty list leaves its entries out, as RFC 5280 asks', async () => {
  const list = await create();
  expect(valueAt(list, [0, 5])[0]).toBe(0xa0);
  expect(readCrl(list).revoked).toEqual([]);
});

test('it reads back, as DER or PEM', async () => {
  const revoked = [{ certificate: leaf.certificate, date: JANUARY, reason: 'keyCompromise' }];
  const list = await create({ revoked, days: 20_000 });
  const read = readCrl(list);
  expect(read).toMatchObject({
    issuer: 'CN=Root',
    number: 1,
    revoked: [{ serialNumber, date: JANUARY, reason: 'keyCompromise' }],
  });
  expect(read.nextUpdate - read.thisUpdate).toBe(20_000 * DAY);
  expect(Math.abs(Date.now() - read.thisUpdate)).toBeLessThan(600_000);
  expect(crlToPem(list)).toBe(pemOf('X509 CRL', list).replace('\n\n', '\n'));
  expect(readCrl(crlToPem(list))).toEqual(read);
  expect([list, crlToPem(list)].map(identify)).toEqual([['revocation list'], ['revocation list']]);
});

test.each(Object.entries(REASON_CODES).slice(1))('%s is reason %i', async (reason, code) => {
  const list = await create({ revoked: [{ serialNumber, reason }] });
  expect(valueAt(list, [0, 5, 0, 2])).toEqual(
    sequence(extension('2.5.29.21', `0a010${code.toString(16)}`)),
  );
  const theirs = crlBy(holderOf(root), { entries: [entryFor(leaf, { reason })] });
  expect(readCrl(theirs).revoked[0].reason).toBe(reason);
});

test('a signer stands in for a secret key', async () => {
  const signer = { publicKey: root.publicKey, sign: async (data) => sign(data, root.secretKey) };
  const crls = [await create({ secretKey: undefined, signer })];
  const trust = [root.certificate];
  expect(await verifyCertificate(leaf.certificate, { trust, crls })).toHaveLength(2);
});

describe('with previous', () => {
  test('the entries are kept and the number is raised', async () => {
    const first = await create({ revoked: [{ serialNumber, reason: 'superseded' }] });
    const second = await create({ previous: crlToPem(first), revoked: [{ serialNumber: '07' }] });
    const renewed = readCrl(await create({ previous: second }));
    expect([readCrl(second).number, renewed.number]).toEqual([2, 3]);
    expect(renewed.revoked).toEqual([
      readCrl(first).revoked[0],
      { serialNumber: '07', date: expect.any(Date) },
    ]);
  });

  test("another tool's list is continued, however stale it is and whatever its number", async () => {
    const previous = crlBy(holderOf(root), {
      entries: [entryFor(leaf, { date: JANUARY })],
      number: 2n ** 64n - 1n,
      thisUpdate: JANUARY,
      nextUpdate: MARCH,
    });
    expect(readCrl(await create({ previous }))).toMatchObject({
      number: 2n ** 64n,
      revoked: [{ serialNumber, date: JANUARY }],
    });
  });

  test('revoking again only makes an entry stricter', async () => {
    const again = async (before, after) =>
      revokedBy({
        previous: await create({ revoked: [{ serialNumber, ...before }] }),
        revoked: [{ serialNumber: `00${serialNumber.toUpperCase()}`, ...after }],
      });
    const early = { date: JANUARY, reason: 'superseded' };
    const stolen = { date: MARCH, reason: 'keyCompromise' };
    const strictest = [{ serialNumber, date: JANUARY, reason: 'keyCompromise' }];
    expect(await again(early, stolen)).toEqual(strictest);
    expect(await again(stolen, early)).toEqual(strictest);
    // Without a reason an entry reaches back past every stamp, and a harmless one would end that.
    expect(await again({ date: JANUARY }, early)).toEqual([{ serialNumber, date: JANUARY }]);
  });

  test("it must be this issuer's genuine list", async () => {
    const list = await create({ revoked: [{ serialNumber: '0badc0de' }] });
    const others = [
      withBitsFlipped(list, Buffer.from(list).indexOf('0badc0de', 'hex'), 1),
      crlBy(certifyCa('Root', picnicKey(keysOf('Other')))),
      crlBy(certifyCa('Other', picnicKey(root))),
    ];
    for (const previous of others) {
      await expectRejection(() => create({ previous }), 'ERR_BAD_SIGNATURE');
    }
    await expectRejection(() => create({ previous: root.certificate }), 'ERR_INVALID_FORMAT');
  });

  test('a delta list is not passed off as a whole one', async () => {
    const extensions = [extension('2.5.29.27', integer(1), { critical: true })];
    const previous = crlBy(holderOf(root), { extensions, number: 2 });
    await expectRejection(() => create({ previous }), 'ERR_CRITICAL_EXTENSION');
  });
});

describe('the issuer', () => {
  test('must hold the key, and be allowed to sign lists', async () => {
    await expectRejection(() => create({ secretKey: leaf.secretKey }), 'ERR_INVALID_KEY');
    const onlyCertificates = extension('2.5.29.15', '03020204', { critical: true });
    const { certificate } = certify('Root', picnicKey(root), undefined, {
      extensions: [AS_CA, onlyCertificates],
    });
    await expectRejection(() => create({ issuer: certificate }), 'ERR_KEY_USAGE');
  });

  test('may have expired, since stamped signatures still need its lists', async () => {
    const old = await party('Root', undefined, { ca: true, notBefore: inDays(-20), days: 10 });
    expect(readCrl(await create({ issuer: old.certificate })).issuer).toBe('CN=Root');
  });

  test('revokes only what it issued', async () => {
    const namesake = await party('Root', undefined, { ca: true, keys: keysOf('Other') });
    const others = [root, await party('Stranger'), await party('Leaf', namesake)];
    for (const { certificate } of others) {
      await expectRejection(() => create({ revoked: [{ certificate }] }), 'ERR_INVALID_ARGUMENT');
    }
  });
});

test.each([
  { days: 0 },
  { days: 1.5 },
  { days: 4e6 },
  { revoked: { serialNumber: '01' } },
  { revoked: ['01'] },
  { revoked: [{}] },
  { revoked: [{ serialNumber: '' }] },
  { revoked: [{ serialNumber: 'xy' }] },
  { revoked: [{ serialNumber: 1 }] },
  { revoked: [{ serialNumber: '01'.repeat(200) }] },
  { revoked: [{ serialNumber: '01', reason: 'stolen' }] },
  { revoked: [{ serialNumber: '01', reason: 'removeFromCRL' }] },
  { revoked: [{ serialNumber: '01', date: '2024-01-01' }] },
  { revoked: [{ serialNumber: '01', cause: 'superseded' }] },
  { revoke: [] },
])('the options %j are refused', async (options) => {
  await expectRejection(() => create(options), 'ERR_INVALID_ARGUMENT');
});

test('an item names its certificate once', async () => {
  const revoked = [{ certificate: leaf.certificate, serialNumber: '01' }];
  await expectRejection(() => create({ revoked }), 'ERR_INVALID_ARGUMENT');
});

test("another tool's list may lack a number and an end", () => {
  const list = crlBy(holderOf(root), { number: null, nextUpdate: null });
  expect(readCrl(list)).toMatchObject({ number: undefined, nextUpdate: undefined });
});

test.each([
  ['version 3', [0, 0], integer(2)],
  ['an entry without a date', [0, 5, 0], sequence(integer(1))],
  ['an entry with a surplus field', [0, 5, 0], appending('0500')],
  ['an entry of 30 February', [0, 5, 0, 1], '170d3235303233303030303030305a'],
  ['an entry with an empty serial', [0, 5, 0, 0], '0200'],
  ['two numbers', [0, 6, 0], appending(extension('2.5.29.20', integer(2)))],
  ['a surplus field', [0], appending('0500')],
  ['another algorithm inside than outside', [0, 1], '300406022a03'],
])('a list with %s is damaged', (_, path, change) => {
  const list = crlBy(holderOf(root), { entries: [entryWithSerial(integer(1))] });
  expectError(() => readCrl(edited(list, path, change)), 'ERR_INVALID_FORMAT');
});

test('a list holds 250,000 entries, and no more is read or written', async () => {
  const listOf = (count) => crlBy(holderOf(root), { entries: [manyEntries(count)] });
  const full = listOf(250_000);
  expect(readCrl(full).revoked).toHaveLength(250_000);
  expectError(() => readCrl(listOf(250_001)), 'ERR_INVALID_FORMAT', /250,?000/);
  await expectRejection(
    () => create({ previous: full, revoked: [{ serialNumber }] }),
    'ERR_INVALID_ARGUMENT',
    /250,?000/,
  );
});
