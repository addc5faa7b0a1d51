// No part of a file is lost in silence, and a file of another format is called by its name.
import {
  exportKeySet,
  exportPublicKey,
  exportSecretKey,
  importKeySet,
  importPublicKey,
  importSecretKey,
} from 'picnic-pq/keys';
import { readCertificates, readCrl } from 'picnic-pq/x509';
import { expectError, expectRejection, hex, utf8 } from '../support/helpers.ts';
import { crlBy } from './support/crls.ts';
import { appending, bytes, edited, integer, oid, pemOf, sequence, tlv } from './support/der.ts';
import { certify, certifyCa, picnicKey } from './support/holders.ts';
import { keysOf } from './support/parties.ts';

const [current, retired] = [keysOf('Current'), keysOf('Retired')];
const root = certifyCa('Root', picnicKey(current));
const [older, newer] = [1, 2].map((number) => crlBy(root, { number }));
const pem = (der) => pemOf('X509 CRL', der);
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
const base64 = (data) => Buffer.from(data).toString('base64');

describe('a CRL that is joined to one in another form is not dropped', () => {
  const FORMS = {
    PEM: (der) => utf8(pem(der)),
    'PEM in UTF-16': (der) => utf16(pem(der)),
    DER: (der) => der,
    base64: (der) => utf8(`${base64(der).replace(/.{64}/g, '$&\n')}\n`),
    hex: (der) => utf8(`${hex(der)}\n`),
  };
  const pairs = Object.keys(FORMS).flatMap((first) =>
    Object.keys(FORMS).flatMap((second) => (first === second ? [] : [[first, second]])),
  );

  test.each(pairs)('%s, then %s', (first, second) => {
    const file = bytes(FORMS[first](older), FORMS[second](newer));
    expectError(() => readCrl(file), 'ERR_INVALID_FORMAT');
    expectError(() => readCrl(Buffer.from(file).toString()), 'ERR_INVALID_FORMAT');
  });

  test('and the message says what happened', () => {
    const file = bytes(utf8(pem(older)), newer);
    expectError(() => readCrl(file), 'ERR_INVALID_FORMAT', /DER, beside its PEM.*joined/);
  });

  test('but words around a block do no harm', () => {
    const words = `Müller, もの, ${'3082'.padEnd(64, '0')}\n${'3082'.padEnd(64, '0')}\n\x1a`;
    for (const encode of [utf8, utf16]) {
      expect(readCrl(encode(words + pem(older) + words)).number).toBe(1);
    }
  });
});

describe('PEM inside or beside JSON Web Keys', () => {
  const asPem = exportPublicKey(retired.publicKey, 'pem');
  const set = exportKeySet([current.publicKey]);

  test('is not a key of the set, or the key of a JWK', () => {
    expect(importKeySet(JSON.stringify({ ...set, retired: [asPem] }))).toEqual([current.publicKey]);
    expect(importPublicKey(JSON.stringify({ was: asPem, ...set.keys[0] }))).toEqual(
      current.publicKey,
    );
  });

  test.each([
    ['in an empty set', JSON.stringify({ keys: [], retired: [asPem] })],
    [
      'in a set with a stray comma',
      JSON.stringify({ retired: [asPem], ...set }).replace(/}$/, ',}'),
    ],
    [
      'in a set under a comment',
      `// Ours\n${JSON.stringify({ ...set, retired: [asPem] }, null, 2)}`,
    ],
    ['in an object around the set', JSON.stringify({ jwks: set, retired: asPem })],
    ['after a set', `${JSON.stringify(set)}\n${asPem}`],
    ['before a set', asPem + JSON.stringify(set)],
  ])('is not trusted %s', (_, file) => {
    expectError(() => importKeySet(file), 'ERR_INVALID_FORMAT');
  });
});

describe('a file of another format gets its cause and its cure', () => {
  const data = sequence(oid('1.2.840.113549.1.7.1'), tlv(0xa0, tlv(4, new Uint8Array(2000))));
  const pkcs12 = sequence(integer(3), data);
  const certificate = pemOf('CERTIFICATE', root.certificate);

  test.each([
    ['PEM in base64', base64(certificate), /whole PEM file in base64. Decode/],
    ['the same under a comment', base64(`# A\n${certificate}`), /whole PEM file in base64/],
    ['a JWK in base64', base64(JSON.stringify({ kty: 'AKP' })), /whole JSON file in base64/],
    ['PKCS #12', pkcs12, /PKCS #12.*openssl pkcs12/],
    ['PKCS #12 in base64', base64(pkcs12), /decoded from base64, is a PKCS #12/],
    ['a Java key store', bytes('feedfeed00000002', root.certificate), /Java key store.*keytool/],
  ])('%s', async (_, file, message) => {
    expectError(() => readCertificates(file), 'ERR_INVALID_FORMAT', message);
    expectError(() => importPublicKey(file), 'ERR_INVALID_FORMAT', message);
    await expectRejection(() => importSecretKey(file), 'ERR_INVALID_FORMAT', message);
  });

  test('a .p7b bundle', () => {
    const signedData = sequence(integer(1), '3100', data, tlv(0xa0, root.certificate), '3100');
    const bundle = sequence(oid('1.2.840.113549.1.7.2'), tlv(0xa0, signedData));
    expectError(() => readCertificates(bundle), 'ERR_INVALID_FORMAT', /p7b.*print_certs/);
  });
});

describe('PKCS#8 of version 2', () => {
  const withPublicKey = async (field, version = 1) => {
    const der = await exportSecretKey(current.secretKey, 'der');
    return appending(field)(edited(der, [0], integer(version)));
  };

  test.each([
    ['a bare public key', tlv(0x81, '00', current.publicKey)],
    ['a public key in an OCTET STRING', tlv(0x81, '00', tlv(4, current.publicKey))],
    ['attributes and a public key', bytes('a000', tlv(0x81, '00', current.publicKey))],
    ['no public key', ''],
  ])('is read with %s', async (_, field) => {
    expect(await importSecretKey(await withPublicKey(field))).toEqual(current.secretKey);
  });

  test("is refused with another's public key, as are versions that do not fit", async () => {
    const [own, other] = [current, retired].map(({ publicKey }) => tlv(0x81, '00', publicKey));
    const reading =
      (...args) =>
      async () =>
        importSecretKey(await withPublicKey(...args));
    await expectRejection(reading(other), 'ERR_INVALID_KEY', /another/);
    await expectRejection(reading(own, 0), 'ERR_INVALID_FORMAT');
    await expectRejection(reading(own, 2), 'ERR_INVALID_FORMAT', /version/);
  });
});

test('an extension may spell out that it is not critical, in a certificate and in a CRL', () => {
  const extensions = [sequence(oid('1.2.3'), '010100', tlv(4, '0500'))];
  const { certificate } = certify('Leaf', root.key, root, { extensions });
  expect(readCertificates(certificate)).toMatchObject([{ subject: 'CN=Leaf' }]);
  expect(readCrl(crlBy(root, { extensions })).issuer).toBe('CN=Root');
});
