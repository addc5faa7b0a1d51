// What must never be called valid, and which fault is reported when there are several.
import { createHash } from 'node:crypto';
import { ExtendedKeyUsage } from '@peculiar/asn1-x509';
import { readSignature, signDocument, verifyDocument } from 'picnic-pq/document';
import { exportPublicKey, importPublicKey } from 'picnic-pq/keys';
import {
  certificateToPem,
  createRequest,
  issueCertificate,
  readCertificates,
  verifyCertificate,
} from 'picnic-pq/x509';
import {
  appending,
  bytes,
  CERTIFICATE,
  edited,
  fieldsOf,
  OCTET_STRING,
  OID,
  SEQUENCE,
  SET,
  SIGNATURE,
  tlv,
  valueAt,
} from '../formats/support/der.ts';
import {
  forgeCertificate,
  resigned,
  settingExtension,
  withAttributesResigned,
} from '../formats/support/forge.ts';
import { inDays, keysOf, type Party, party } from '../formats/support/parties.ts';
import {
  expectError,
  expectRejection,
  shake256,
  utf8,
  withBitsFlipped,
} from '../support/helpers.ts';

const document = utf8('Pay 10 to Alice');
const changed = utf8('Pay 99 to Alice');
const keys = keysOf('A');
const { secretKey, publicKey } = keys;
let root: Party;
let own: Party;
let bare: Uint8Array;
let certified: Uint8Array;

const signedWith = (...certificates) => signDocument(document, { secretKey, certificates });
const byKey = (signature) => verifyDocument(document, signature, { publicKey });
const byRoot = (signature, options = {}, source = document) =>
  verifyDocument(source, signature, { trust: [root.certificate], ...options });

const attribute = (oid: string, ...values) => tlv(SEQUENCE, tlv(OID, oid), tlv(SET, ...values));
const PKCS9 = '2a864886f70d0109';
const SHAKE256 = '060960864801650304020c';

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  own = await party('A', root, { subject: 'CN=A (private)' });
  bare = await signedWith();
  certified = await signedWith(own.certificate);
});

describe("the signer's certificate", () => {
  const [VERSION_1, VERSION_2] = [`${PKCS9}10020c`, `${PKCS9}10022f`];
  let treasurer: Party;

  beforeAll(async () => {
    treasurer = await party('A', root, { subject: 'CN=A (treasurer)' });
  });

  const labelOf = ({ certificate }) =>
    [CERTIFICATE.issuer, CERTIFICATE.serialNumber].map((path) => valueAt(certificate, path));
  const swapped = (signature, ...carried) =>
    edited(
      edited(signature, SIGNATURE.identifier, tlv(SEQUENCE, ...labelOf(treasurer))),
      SIGNATURE.certificates,
      tlv(0xa0, ...carried.map(({ certificate }) => certificate)),
    );
  /** As another tool would sign: with these in place of our own attribute. */
  const naming = (...attributes) => {
    const isOurs = (each) => Buffer.from(each).includes(bytes(VERSION_2));
    const replace = (old) =>
      tlv(0xa0, ...fieldsOf(old).filter((each) => !isOurs(each)), ...attributes);
    return withAttributesResigned(edited(certified, SIGNATURE.attributes, replace), secretKey);
  };
  const identifier = (oid, ...fields) =>
    attribute(oid, tlv(SEQUENCE, tlv(SEQUENCE, tlv(SEQUENCE, ...fields))));
  const hashOf = (name) => tlv(OCTET_STRING, createHash(name).update(own.certificate).digest());

  test('is named in a signed attribute', () => {
    const ours = identifier(VERSION_2, '300b0609608648016503040203', hashOf('sha512'));
    expect(fieldsOf(valueAt(certified, SIGNATURE.attributes))).toContainEqual(ours);
  });

  test('cannot be swapped for another of the same key, carried or pinned', async () => {
    const calls = [
      () => byRoot(swapped(certified, treasurer)),
      () => byRoot(swapped(certified, treasurer, own)),
      () => byRoot(swapped(certified), { trust: [treasurer.certificate] }),
    ];
    for (const call of calls) {
      await expectRejection(call, 'ERR_SIGNATURE_POLICY', /replaced/);
    }
  });

  test.each([
    ['SHA-256, the default', () => identifier(VERSION_2, hashOf('sha256'))],
    ['SHA-384', () => identifier(VERSION_2, '300b0609608648016503040202', hashOf('sha384'))],
    ['SHA-512', () => identifier(VERSION_2, '300d06096086480165030402030500', hashOf('sha512'))],
    [
      'SHAKE256, as version 0.1.0 did',
      () =>
        identifier(
          VERSION_2,
          tlv(SEQUENCE, SHAKE256),
          tlv(OCTET_STRING, shake256(own.certificate, 64)),
        ),
    ],
    ['SHA-1, in version 1', () => identifier(VERSION_1, hashOf('sha1'))],
  ])('is checked where another tool names it by %s', async (_, make) => {
    const signature = naming(make());
    expect(await byRoot(signature)).toMatchObject({ subject: 'CN=A (private)' });
    await expectRejection(() => byRoot(swapped(signature, treasurer)), 'ERR_SIGNATURE_POLICY');
  });

  test('must also have the issuer and serial that stand beside its hash', async () => {
    const beside = ([issuer, serial]) =>
      naming(
        identifier(
          VERSION_2,
          hashOf('sha256'),
          tlv(SEQUENCE, tlv(SEQUENCE, tlv(0xa4, issuer)), serial),
        ),
      );
    expect(await byRoot(beside(labelOf(own)))).toMatchObject({ publicKey });
    await expectRejection(() => byRoot(beside(labelOf(treasurer))), 'ERR_SIGNATURE_POLICY');
  });

  test('is refused if it is named by a hash that we cannot check', async () => {
    const signature = naming(identifier(VERSION_2, '300406022a03', hashOf('sha256')));
    await expectRejection(() => byRoot(signature), 'ERR_UNSUPPORTED_ALGORITHM', /1\.2\.3/);
  });

  test('is the expected one, of several that are pinned for a bare signature', async () => {
    const trust = [own.certificate, treasurer.certificate];
    const expectedSubject = 'CN=A (treasurer)';
    expect(await byRoot(bare, { trust, expectedSubject })).toMatchObject({
      subject: expectedSubject,
    });
  });
});

describe('a root that is switched off in a bundle', () => {
  const eachLine = (marker) => (pem) => pem.replace(/^(?=.)/gm, marker);

  test.each([
    ...['#', '# ', '  #', '//', '; ', 'REM ', '> ', '# ROOT="'].map((marker) => [
      `${JSON.stringify(marker)} before its first line`,
      (pem) => marker + pem,
    ]),
    ['# before each line', eachLine('# ')],
    ['> before each line', eachLine('> ')],
    ['# before its one line', (pem) => `#${(pem + pem).replaceAll('\n', '\\n')}\n`],
  ])('with %s is not trusted, and the others are', async (_, switchOff) => {
    const other = await party('Other', undefined, { ca: true });
    const [off, on] = [
      switchOff(certificateToPem(root.certificate)),
      certificateToPem(other.certificate),
    ];
    for (const bundle of [off + on, on + off, (on + off).replaceAll('\n', '\r\n')]) {
      expect(readCertificates(bundle)).toMatchObject([{ subject: 'CN=Other' }]);
      await expectRejection(
        () => byRoot(certified, { trust: [bundle] }),
        'ERR_UNTRUSTED_CERTIFICATE',
      );
    }
    await expectRejection(
      () => byRoot(certified, { trust: [off] }),
      'ERR_INVALID_FORMAT',
      /commented out/,
    );
  });

  test.each([
    ['under a comment', (pem) => `# Our root\n${pem}`],
    ['in a variable', (pem) => `ROOTS="${pem.replaceAll('\n', '\\n')}"`],
    ['in a variable, under a comment', (pem) => `# Our root\n${pem}`.replaceAll('\n', '\\n')],
    ['in a setting of several lines', (pem) => `A=1\nROOT="${pem}"`],
    ['after its subject, on one line', (pem) => `subject=CN = Root\n${pem}`.replaceAll('\n', ' ')],
    ['in JSON', (pem) => JSON.stringify({ root: pem })],
    ['in XML', (pem) => `<root>${pem}</root>`],
    ['straight after another', (pem) => certificateToPem(own.certificate).trim() + pem],
  ])('is not one that stands %s', (_, place) => {
    expect(readCertificates(place(certificateToPem(root.certificate))).at(-1).subject).toBe(
      'CN=Root',
    );
  });

  test.each(['x', '-', 'OFF ', 'DISABLED: ', 'old=', "'", '(', '=> ', 'ï»¿'])(
    'by %j is ambiguous, so the file is refused and no other certificate takes its place',
    async (text) => {
      const bundle = text + certificateToPem(own.certificate) + certificateToPem(root.certificate);
      const verifying = () => verifyCertificate(bundle, { trust: [root.certificate] });
      await expectRejection(verifying, 'ERR_INVALID_FORMAT', /text before/);
    },
  );

  test('has its like in a key that is commented out above its successor', () => {
    const [old, current] = [root.publicKey, publicKey].map((key) => exportPublicKey(key, 'pem'));
    expect(importPublicKey(`#${old}${current}`)).toEqual(publicKey);
  });
});

test('a subject as we print it expects that certificate, and no other', async () => {
  const [wide, plain] = await Promise.all(
    ['CN=A\\E3\\80\\80', 'CN=A'].map(async (subject) =>
      signedWith((await party('A', root, { subject })).certificate),
    ),
  );
  const expectedSubject = (await byRoot(wide)).subject;
  expect(await byRoot(wide, { expectedSubject })).toMatchObject({ subject: expectedSubject });
  await expectRejection(() => byRoot(plain, { expectedSubject }), 'ERR_WRONG_SIGNER');
  await expectRejection(() => byRoot(wide, { expectedSubject: 'CN=A' }), 'ERR_WRONG_SIGNER');
});

describe('a correctly signed certificate', () => {
  const extension = (oid, value) =>
    tlv(SEQUENCE, tlv(OID, oid), '0101ff', tlv(OCTET_STRING, value));
  const [CONSTRAINTS, USAGE] = [0, 1].map((index) => [...CERTIFICATE.extensions, index]);
  const adding = (oid, value) => [CERTIFICATE.extensions, appending(extension(oid, value))];
  const time = (text) => [CERTIFICATE.notBefore, tlv(text.length > 13 ? 0x18 : 0x17, utf8(text))];

  test.each([
    ['a padded serial', CERTIFICATE.serialNumber, '02020001'],
    ['a padded negative serial', CERTIFICATE.serialNumber, '0202ff80'],
    ['an empty serial', CERTIFICATE.serialNumber, '0200'],
    ['a padded length', CERTIFICATE.serialNumber, '02810101'],
    ['version 9', CERTIFICATE.version, 'a003020108'],
    ['basic constraints under the wrong tag', CONSTRAINTS, extension('551d13', '31030101ff')],
    [
      'a surplus field in its constraints',
      CONSTRAINTS,
      extension('551d13', '30080101ff0201000500'),
    ],
    ['a negative path length', CONSTRAINTS, extension('551d13', '30060101ff0201ff')],
    ['a flag that is 1', CONSTRAINTS, extension('551d13', '3003010101')],
    ['bytes after its constraints', CONSTRAINTS, extension('551d13', '300000')],
    ['a key usage in its padding', USAGE, extension('551d0f', '03020784')],
    ['a key usage that is no string of bits', USAGE, extension('551d0f', '04020780')],
    ['a critical alternative name of junk', ...adding('551d11', 'ffee')],
    ['no alternative name in that extension', ...adding('551d11', '3000')],
    ['an address of five bytes', ...adding('551d11', '300787050102030405')],
    ['no purpose in that extension', ...adding('551d25', '3000')],
    ['a padded identifier', ...adding('551d25', '300506032a8001')],
    ['no extension in its list', CERTIFICATE.extensions, '3000'],
    ['30 February', ...time('250230000000Z')],
    ['hour 24', ...time('250101240000Z')],
    ['a time without seconds', ...time('2501010000Z')],
    ['a time with a fraction', ...time('20250101000000.5Z')],
    ['a name with an empty part', CERTIFICATE.subject, appending('3100')],
    ['a name that is not UTF-8', [...CERTIFICATE.subject, 0, 0, 1], '0c02c328'],
    [
      'a key that is not of whole bytes',
      [...CERTIFICATE.key, 1],
      (old) => bytes(old).fill(1, 2, 3),
    ],
  ])('with %s is refused', async (_, path, change) => {
    const forged = resigned(edited(own.certificate, path, change), root.secretKey);
    await expectRejection(
      () => verifyCertificate(forged, { trust: [root.certificate] }),
      'ERR_INVALID_FORMAT',
    );
    const carrying = edited(certified, SIGNATURE.certificates, tlv(0xa0, forged));
    await expectRejection(() => byRoot(carrying), 'ERR_INVALID_FORMAT');
    expectError(() => readSignature(carrying), 'ERR_INVALID_FORMAT');
  });
});

describe('what no signature covers', () => {
  const unsigned = (oid, value) => [SIGNATURE.signer, appending(tlv(0xa1, attribute(oid, value)))];

  test.each([
    [
      'an unsigned messageDigest',
      ...unsigned(`${PKCS9}04`, tlv(OCTET_STRING, shake256(changed, 64))),
    ],
    ['an unsigned contentType', ...unsigned(`${PKCS9}03`, '06022a03')],
    ['an unsigned signingTime', ...unsigned(`${PKCS9}05`, tlv(0x17, utf8('200102000000Z')))],
    ['parameters for its digest', SIGNATURE.digestAlgorithm, appending('020105')],
    ['a NULL that the protected digest lacks', SIGNATURE.digestAlgorithm, appending('0500')],
    ['a version too low for its signer', SIGNATURE.version, '020101'],
    ['a version that nothing in it calls for', SIGNATURE.version, '020105'],
    ['a signer of the wrong version', SIGNATURE.signerVersion, '020101'],
    [
      "a list of digests without its signer's",
      SIGNATURE.digestAlgorithms,
      '310d300b0609608648016503040203',
    ],
  ])('a signature with %s is refused', async (_, path, change) => {
    await expectRejection(() => byKey(edited(bare, path, change)), 'ERR_SIGNATURE_POLICY');
  });

  test.each([
    ['an unsigned attribute that we do not know', ...unsigned('2a03', '0500')],
    ['no list of digests', SIGNATURE.digestAlgorithms, '3100'],
    ['a further digest in that list', SIGNATURE.digestAlgorithms, appending('300406022a03')],
  ])('one with %s is valid', async (_, path, change) => {
    expect(await byKey(edited(bare, path, change))).toMatchObject({ publicKey });
  });

  test('the version follows what is attached', async () => {
    const withOtherList = edited(certified, SIGNATURE.certificates, (old) =>
      bytes(old, 'a108a10606022a030500'),
    );
    expect(await byRoot(edited(withOtherList, SIGNATURE.version, '020105'))).toMatchObject({
      publicKey,
    });
    await expectRejection(
      () => byRoot(edited(certified, SIGNATURE.version, '020103')),
      'ERR_SIGNATURE_POLICY',
    );
  });
});

describe('of several faults, the worst is reported', () => {
  const expired = { at: inDays(400) };
  const forServers = settingExtension('2.5.29.37', new ExtendedKeyUsage(['1.3.6.1.5.5.7.3.1']));
  const serversRoot = () => ({
    trust: [forgeCertificate(root.certificate, root.secretKey, forServers)],
  });

  test.each([
    ['an expired certificate', () => expired, 'ERR_CERTIFICATE_EXPIRED'],
    ['one that is not yet valid', () => ({ at: inDays(-1) }), 'ERR_CERTIFICATE_NOT_YET_VALID'],
    ['one for other work', serversRoot, 'ERR_KEY_USAGE'],
  ])('a changed document before %s', async (_, options, code) => {
    await expectRejection(() => byRoot(certified, options()), code);
    await expectRejection(() => byRoot(certified, options(), changed), 'ERR_DOCUMENT_CHANGED');
  });

  test('who signed before what they signed, and before the time', async () => {
    const forged = withBitsFlipped(certified, certified.length - 100);
    const asLeaf = await party('Root');
    const stranger = await party('Other', undefined, { ca: true });
    const cases = [
      [forged, { trust: [stranger.certificate] }, 'ERR_BAD_SIGNATURE'],
      [certified, { trust: [stranger.certificate] }, 'ERR_UNTRUSTED_CERTIFICATE'],
      [certified, { trust: [asLeaf.certificate] }, 'ERR_NOT_A_CA'],
      [certified, { expectedSubject: 'CN=B' }, 'ERR_WRONG_SIGNER'],
    ];
    for (const [signature, options, code] of cases) {
      await expectRejection(() => byRoot(signature, { ...expired, ...options }, changed), code);
    }
  });

  test("a key's purpose before the time", async () => {
    await expectRejection(
      () => byRoot(certified, { ...expired, ...serversRoot() }),
      'ERR_KEY_USAGE',
    );
  });

  test('a forged request before an expired issuer', async () => {
    const request = await createRequest({ subject: 'CN=A', secretKey });
    const options = {
      issuer: root.certificate,
      secretKey: root.secretKey,
      notBefore: inDays(4000),
    };
    await expectRejection(
      () => issueCertificate(withBitsFlipped(request, 1000), options),
      'ERR_BAD_SIGNATURE',
    );
  });
});

test('arguments that change after the call do not change the verdict', async () => {
  const [signature, trusted, at] = [certified.slice(), root.certificate.slice(), inDays(400)];
  const verdict = byRoot(signature, { trust: [trusted], at });
  signature.fill(0);
  trusted.fill(0);
  at.setTime(Date.now());
  await expectRejection(() => verdict, 'ERR_CERTIFICATE_EXPIRED');
});

test('a hole in a list of roots is not passed over', async () => {
  const trust = Object.assign(Array(2), { 1: root.certificate });
  await expectRejection(() => byRoot(certified, { trust }), 'ERR_INVALID_ARGUMENT');
});
