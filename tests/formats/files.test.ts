// Files as people save them, and as other tools write them.
import { generateKeyPairSync } from 'node:crypto';
import { ExtendedKeyUsage } from '@peculiar/asn1-x509';
import { readSignature, signDocument, verifyDocument } from 'picnic-pq/document';
import {
  exportPublicKey,
  exportSecretKey,
  identify,
  importPublicKey,
  importSecretKey,
} from 'picnic-pq/keys';
import {
  createRequest,
  issueCertificate,
  readCertificates,
  readRequest,
  verifyCertificate,
} from 'picnic-pq/x509';
import { expectError, expectRejection, hex, sampleBytes, utf8 } from '../support/helpers.ts';
import {
  appending,
  bytes,
  CERTIFICATE,
  edited,
  fieldsOf,
  indefinite,
  nameOf,
  OCTET_STRING,
  OID,
  pemOf,
  SEQUENCE,
  SIGNATURE,
  split,
  tlv,
  valueAt,
} from './support/der.ts';
import { forgeCertificate, resigned, settingExtension } from './support/forge.ts';
import { keysOf, type Party, party } from './support/parties.ts';

const document = utf8('Pay 10 to Alice');
const { secretKey, publicKey } = keysOf('Leaf');
let root: Party;
let leaf: Party;
let request: Uint8Array;
let signature: Uint8Array;

const trusting = () => ({ trust: [root.certificate] });
const base64 = (der) => Buffer.from(der).toString('base64');

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  leaf = await party('Leaf', root);
  request = await createRequest({ subject: 'CN=Leaf', secretKey });
  signature = await signDocument(document, { secretKey, certificates: [leaf.certificate] });
});

describe.each([
  ['public key', 'PUBLIC KEY', () => exportPublicKey(publicKey, 'der'), importPublicKey],
  ['public key', undefined, () => publicKey, importPublicKey],
  ['secret key', 'PRIVATE KEY', () => exportSecretKey(secretKey, 'der'), importSecretKey],
  ['secret key', undefined, () => secretKey, importSecretKey],
  ['certificate', 'CERTIFICATE', () => leaf.certificate, readCertificates],
  ['request', 'CERTIFICATE REQUEST', () => request, readRequest],
  ['signature', 'CMS', () => signature, (file) => verifyDocument(document, file, trusting())],
])('a %s (%s)', (kind, label, make, read) => {
  test.each([
    ['a line end after it', (der) => bytes(der, '0a')],
    ['CRLF after it', (der) => bytes(der, '0d0a')],
    ['base64', base64],
    ['base64url', (der) => Buffer.from(der).toString('base64url')],
    ['lines of base64', (der) => Buffer.from(`${base64(der).replace(/.{76}/g, '$&\r\n')}\r\n`)],
    ['base64 in UTF-16', (der) => Buffer.from(`\ufeff${base64(der)}\r\n`, 'utf16le')],
    ['hex', (der) => Buffer.from(`${hex(der)}\n`)],
    ['hex after 0x', (der) => `0x${hex(der).toUpperCase()}`],
  ])('reads the same with %s', async (_, save) => {
    const clean = await make();
    expect(await read(save(clean))).toEqual(await read(clean));
    expect(identify(save(clean))).toEqual([kind]);
  });

  test('is named by each reader that it is not for', async () => {
    const file = await make();
    const name = kind === 'request' ? 'CSR' : kind;
    const others = [readCertificates, readRequest, readSignature, importPublicKey, importSecretKey];
    for (const other of others.filter(
      (each) => each !== read && (kind !== 'signature' || each !== readSignature),
    )) {
      await expect((async () => other(file))()).rejects.toThrow(`is a ${name}, where`);
    }
  });

  if (label) {
    test('says so if it is quoted from an e-mail', async () => {
      const quoted = pemOf(label, await make()).replace(/^/gm, '> ');
      await expectRejection(() => read(quoted), 'ERR_INVALID_FORMAT', /quoted.*remove/);
    });

    test('says so if it is cut short, or has more after it', async () => {
      const der = await make();
      await expectRejection(() => read(der.subarray(0, -3)), 'ERR_INVALID_FORMAT', /cut short/);
      await expectRejection(() => read(bytes(der, der)), 'ERR_INVALID_FORMAT', /more follows/);
    });
  }
});

describe('identify', () => {
  const list = () =>
    edited(leaf.certificate, [0], (fields) => {
      const [, , algorithm, issuer, validity] = fieldsOf(fields);
      return tlv(SEQUENCE, '020101', algorithm, issuer, ...fieldsOf(validity));
    });

  test('gives a kind for each block, in order', async () => {
    const file = [
      'Some words first\n',
      pemOf('X509 CRL', list()),
      await exportSecretKey(secretKey, 'pem', { passphrase: 'a' }),
      pemOf('EC PARAMETERS', bytes('06012a')),
      pemOf('PKCS7', signature),
      pemOf('X509 CERTIFICATE', leaf.certificate),
    ];
    expect(identify(file.join(''))).toEqual([
      'revocation list',
      'encrypted secret key',
      'signature',
      'certificate',
    ]);
    expect(identify(list())).toEqual(['revocation list']);
  });

  test('goes by the contents, and by the label only where they are damaged', async () => {
    expect(identify(pemOf('PUBLIC KEY', await exportSecretKey(secretKey, 'der')))).toEqual([
      'secret key',
    ]);
    expect(identify(pemOf('CERTIFICATE', leaf.certificate.subarray(0, 99)))).toEqual([
      'certificate',
    ]);
  });

  test('knows JWKs and their sets, as objects and as text', async () => {
    const open = exportPublicKey(publicKey, 'jwk');
    const files = [open, await exportSecretKey(secretKey, 'jwk'), { keys: [open] }, { name: 'a' }];
    const kinds = [['public key'], ['secret key'], ['key set'], []];
    expect(files.map(identify)).toEqual(kinds);
    expect(files.map((file) => identify(utf8(JSON.stringify(file))))).toEqual(kinds);
  });

  test.each([
    ['rsa', { modulusLength: 1024 }, 'pkcs1'],
    ['ec', { namedCurve: 'P-256' }, 'sec1'],
  ])("knows %s's keys", (algorithm, options, olderType) => {
    const pair = generateKeyPairSync(algorithm, options);
    for (const format of ['pem', 'der', 'jwk']) {
      expect(identify(pair.publicKey.export({ type: 'spki', format }))).toEqual(['public key']);
      for (const type of ['pkcs8', olderType]) {
        expect(identify(pair.privateKey.export({ type, format }))).toEqual(['secret key']);
      }
    }
  });

  test('gives nothing for anything else, and throws only for what is no file', () => {
    const others = ['', '0', '{', 'A letter.', hex(sampleBytes('a digest', 32)), '-----END A-----'];
    const binary = [
      bytes('3000'),
      bytes('3080'),
      sampleBytes('noise', 5000),
      signature.subarray(0, 99),
    ];
    expect([...others, ...binary].flatMap(identify)).toEqual([]);
    expectError(() => identify(undefined), 'ERR_INVALID_ARGUMENT');
  });
});

describe('a certificate that is unusual but well formed', () => {
  const UUID_ARC = '6983f09da7ebcfdee0c7a1a7b2c0948cc8f9d776';
  const verifyEdited = (path, change) =>
    verifyCertificate(resigned(edited(leaf.certificate, path, change), root.secretKey), trusting());
  const extension = (oid, value, critical = '') =>
    appending(tlv(SEQUENCE, tlv(OID, oid), critical, tlv(OCTET_STRING, value)));

  test.each([
    ['an extension under 2.25', CERTIFICATE.extensions, extension(UUID_ARC, '0500')],
    ['unique identifiers', CERTIFICATE.key, (key) => bytes(key, '810204a0', '820100')],
    ['a negative serial', CERTIFICATE.serialNumber, '020180'],
    [
      'a time before 2050 in the long form',
      CERTIFICATE.notBefore,
      tlv(0x18, utf8('19490101000000Z')),
    ],
    [
      'critical alternative names',
      CERTIFICATE.extensions,
      extension(
        '551d11',
        tlv(SEQUENCE, '820161', '87047f000001', tlv(0xa4, nameOf('A'))),
        '0101ff',
      ),
    ],
    [
      'junk in an extension that nothing needs',
      CERTIFICATE.extensions,
      extension('551d11', 'ffee'),
    ],
    ['"not a CA" spelt out', [...CERTIFICATE.extensions, 0, 2], tlv(OCTET_STRING, '3003010100')],
  ])('is read with %s', async (_, path, change) => {
    expect(await verifyEdited(path, change)).toMatchObject([{ subject: 'CN=Leaf' }, { ca: true }]);
  });

  test('gives a purpose under 2.25 in full', async () => {
    const unlimited = await party('Host', root, { altNames: { dns: ['example.com'] } });
    const purpose = extension('551d25', tlv(SEQUENCE, tlv(OID, UUID_ARC)));
    const [{ extendedKeyUsages }] = readCertificates(
      edited(unlimited.certificate, CERTIFICATE.extensions, purpose),
    );
    expect(extendedKeyUsages).toEqual(['2.25.329800735698586629295641978511506172918']);
  });

  test('is read with its signature value in pieces', async () => {
    const inPieces = edited(leaf.certificate, CERTIFICATE.signature, (old) => {
      const value = split(old).contents.subarray(1);
      return tlv(0x23, tlv(3, '00', value.subarray(0, 999)), tlv(3, '00', value.subarray(999)));
    });
    expect(await verifyCertificate(inPieces, trusting())).toHaveLength(2);
  });

  test.each([
    ['Straße', 'STRASSE'],
    ['Our\u00a0Root', 'Our Root'],
  ])('finds the issuer %j under the name %j', async (issuer, subject) => {
    const issued = await party(
      'Leaf',
      await party('Root', undefined, { ca: true, subject: `CN=${issuer}` }),
    );
    const { certificate } = await party('Root', undefined, { ca: true, subject: `CN=${subject}` });
    expect(await verifyCertificate(issued.certificate, { trust: [certificate] })).toHaveLength(2);
  });
});

describe('a certificate of version 1', () => {
  const asVersion1 = ({ certificate }, issuer) =>
    resigned(
      edited(certificate, [0], (fields) => tlv(SEQUENCE, ...fieldsOf(fields).slice(1, -1))),
      issuer.secretKey,
    );

  test('is an authority if it is a trusted root', async () => {
    const certificate = asVersion1(root, root);
    const issued = await issueCertificate(request, {
      issuer: certificate,
      secretKey: root.secretKey,
    });
    expect(await verifyCertificate(issued, { trust: [certificate] })).toHaveLength(2);
  });

  test("is none in a chain, nor as a signer's pinned certificate", async () => {
    const middle = await party('Middle', root, { ca: true });
    const { certificate } = await party('Leaf', middle);
    const old = [asVersion1(middle, root)];
    await expectRejection(
      () => verifyCertificate(certificate, { ...trusting(), chain: old }),
      'ERR_NOT_A_CA',
    );
    await expectRejection(() => verifyCertificate(certificate, { trust: old }), 'ERR_NOT_A_CA');
  });
});

describe('a signature', () => {
  const verifyBothWays = async (file) => {
    expect(await verifyDocument(document, file, { publicKey })).toMatchObject({ publicKey });
    expect(await verifyDocument(document, file, trusting())).toMatchObject({ subject: 'CN=Leaf' });
  };

  test('is read as BER, with indefinite and padded lengths and its value in pieces', async () => {
    const open = (value, ...fields) => indefinite(value[0], ...fields);
    const [type, content] = fieldsOf(signature);
    const [, digests, encapsulated, certificates, signers] = fieldsOf(valueAt(content, [0]));
    const signer = fieldsOf(valueAt(signers, [0]));
    const value = split(signer.pop()).contents;
    const pieces = indefinite(
      0x24,
      tlv(4, value.subarray(0, 999)),
      tlv(0x24, tlv(4, value.subarray(999))),
    );
    const signedData = indefinite(
      SEQUENCE,
      '0282000101',
      ...[digests, encapsulated, certificates].map((each) => open(each, ...fieldsOf(each))),
      open(signers, indefinite(SEQUENCE, ...signer, pieces)),
    );
    await verifyBothWays(bytes(open(signature, type, open(content, signedData)), '0d0a'));
  });

  test.each([
    ['a certificate that we cannot read', appending('3003020101'), 1],
    ['one whose lengths are wrong inside', appending('300430840102'), 1],
    [
      'one with a name beyond the limit',
      (old) =>
        appending(edited(root.certificate, CERTIFICATE.subject, nameOf('a'.repeat(5000))))(old),
      1,
    ],
    ['an attribute certificate', appending('a2020500'), undefined],
    ['a list that we cannot read', (old) => bytes(old, 'a103ffffff'), undefined],
  ])('is valid though it also carries %s', async (_, change, unreadableCertificates) => {
    const file = edited(signature, SIGNATURE.certificates, change);
    await verifyBothWays(file);
    const info = readSignature(file);
    expect([info.certificates.length, info.unreadableCertificates]).toEqual([
      1,
      unreadableCertificates,
    ]);
  });

  test('is valid through whichever of two intermediates allows documents', async () => {
    const good = await party('Middle', root, { ca: true });
    const forServers = settingExtension('2.5.29.37', new ExtendedKeyUsage(['1.3.6.1.5.5.7.3.1']));
    const bad = forgeCertificate(good.certificate, root.secretKey, forServers);
    const { certificate } = await party('Leaf', good);
    const signed = await signDocument(document, { secretKey, certificates: [certificate] });
    const carrying = (...chain) => edited(signed, SIGNATURE.certificates, appending(...chain));
    await verifyBothWays(carrying(bad, good.certificate));
    await verifyBothWays(carrying(good.certificate, bad));
    await expectRejection(
      () => verifyDocument(document, carrying(bad), trusting()),
      'ERR_KEY_USAGE',
    );
  });
});

test.each([
  ['a CN that is an INTEGER', '0603550403020105'],
  ['an empty CN', '06035504030c00'],
  ['an unknown attribute that is an INTEGER', '06022a03020105'],
])('a request with %s gets no certificate', async (_, attribute) => {
  const forged = resigned(edited(request, [0, 1, 0, 0], tlv(SEQUENCE, attribute)), secretKey);
  const issuing = () =>
    issueCertificate(forged, { issuer: root.certificate, secretKey: root.secretKey });
  await expectRejection(issuing, 'ERR_INVALID_FORMAT', /not text/);
});
