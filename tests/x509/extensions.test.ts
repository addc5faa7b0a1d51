// What an issuer may put in a certificate, as another reader sees it, and what that then forbids.
import { AsnConvert } from '@peculiar/asn1-schema';
import { Certificate, ExtendedKeyUsage, SubjectAlternativeName } from '@peculiar/asn1-x509';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import {
  createRequest,
  createSelfSigned,
  issueCertificate,
  readCertificates,
  verifyCertificate,
} from 'picnic-pq/x509';
import { certify, holderOf, picnicKey } from '../formats/support/holders.ts';
import { keysOf, type Party, party } from '../formats/support/parties.ts';
import { purposes } from '../formats/support/timestamps.ts';
import { expectRejection, utf8 } from '../support/helpers.ts';

const USAGES = {
  serverAuth: '1.3.6.1.5.5.7.3.1',
  clientAuth: '1.3.6.1.5.5.7.3.2',
  codeSigning: '1.3.6.1.5.5.7.3.3',
  emailProtection: '1.3.6.1.5.5.7.3.4',
  timeStamping: '1.3.6.1.5.5.7.3.8',
  documentSigning: '1.3.6.1.5.5.7.3.36',
};

const keys = keysOf('Leaf');
const own = { subject: 'CN=Leaf', secretKey: keys.secretKey };
let root: Party;
let request: Uint8Array;

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  request = await createRequest(own);
});

const issue = (terms) =>
  issueCertificate(request, { issuer: root.certificate, secretKey: root.secretKey, ...terms });
const MAKERS = [
  ['issueCertificate', issue],
  ['createSelfSigned', (terms) => createSelfSigned({ ...own, ...terms })],
];

function extensionOf(certificate: Uint8Array, id: string, type) {
  const { extensions } = AsnConvert.parse(certificate, Certificate).tbsCertificate;
  const { critical, extnValue } = extensions.find(({ extnID }) => extnID === id);
  return { critical, values: Array.from(AsnConvert.parse(extnValue, type)) };
}

describe.each(MAKERS)('%s', (_, make) => {
  test('writes alternative names', async () => {
    const altNames = {
      dns: ['example.com', '*.example.com'],
      ip: ['192.0.2.1', '2001:db8::1'],
      email: ['alice@example.com'],
      uri: ['spiffe://example.com/billing'],
    };
    const certificate = await make({ altNames });
    const { critical, values } = extensionOf(certificate, '2.5.29.17', SubjectAlternativeName);
    const all = (field) => values.flatMap((name) => name[field] ?? []);
    expect(critical).toBe(false);
    expect({
      dns: all('dNSName'),
      ip: all('iPAddress'),
      email: all('rfc822Name'),
      uri: all('uniformResourceIdentifier'),
    }).toEqual(altNames);
    expect(readCertificates(certificate)[0].altNames).toEqual(altNames);
  });

  test('writes usages, by name or OID', async () => {
    const certificate = await make({ extendedKeyUsages: [...Object.keys(USAGES), '1.2.3.4'] });
    const expected = [...Object.values(USAGES), '1.2.3.4'];
    expect(extensionOf(certificate, '2.5.29.37', ExtendedKeyUsage).values).toEqual(expected);
    expect(readCertificates(certificate)[0].extendedKeyUsages).toEqual(expected);
  });

  test('makes timeStamping critical when it stands alone, as RFC 3161 asks', async () => {
    const certificate = await make({ extendedKeyUsages: ['timeStamping'] });
    expect(extensionOf(certificate, '2.5.29.37', ExtendedKeyUsage).critical).toBe(true);
  });

  test.each([
    [{}, [USAGES.documentSigning, USAGES.emailProtection]],
    [{ altNames: { email: ['a@example.com'] } }, [USAGES.documentSigning, USAGES.emailProtection]],
    [{ altNames: { dns: ['example.com'] } }, undefined],
    [{ altNames: { ip: ['192.0.2.1'] } }, undefined],
    [{ ca: true }, undefined],
  ])('with %j gives the usages %j', async (terms, usages) => {
    expect(readCertificates(await make(terms))[0].extendedKeyUsages).toEqual(usages);
  });

  test.each([
    { altNames: 'example.com' },
    { altNames: { dns: 'example.com' } },
    { altNames: { url: ['https://example.com'] } },
    ...['example.com', 'https://bücher.example', 'a: b'].map((uri) => ({
      altNames: { uri: [uri] },
    })),
    { days: 1, hours: 1 },
    { hours: 0.5 },
    { crlUrl: 'root.crl' },
    { crlUrl: 'http://user:secret@example.com/root.crl' },
    { permittedNames: { dns: ['example.com'] } },
    { ca: true, permittedNames: { dns: [] } },
    { ca: true, permittedNames: { dns: ['*.example.com'] } },
    ...['', 'a b.example', 'example.com\0.example.net', 'a..example', 'a.*.example', 7].map(
      (name) => ({ altNames: { dns: [name] } }),
    ),
    ...['example.com', '192.0.2', '192.0.2.256', '192.0.2.01', '192.0.2.0/24', '1::2::3'].map(
      (address) => ({ altNames: { ip: [address] } }),
    ),
    ...['alice', '@example.com', 'alice@', 'ä@example.com', 'a\n@example.com'].map((address) => ({
      altNames: { email: [address] },
    })),
    { extendedKeyUsages: 'serverAuth' },
    // Left out, it would allow every usage.
    { extendedKeyUsages: [] },
    ...['serverauth', 'toString', '1', '1.2.', '3.1', '1.40', 1].map((usage) => ({
      extendedKeyUsages: [usage],
    })),
  ])('refuses %j', async (terms) => {
    await expectRejection(() => make(terms), 'ERR_INVALID_ARGUMENT');
  });
});

test("the issuer may set the subject, and the key stays the request's", async () => {
  const certificate = await issue({ subject: 'CN=Alice,O=Example' });
  const [leaf] = await verifyCertificate(certificate, { trust: [root.certificate] });
  expect(leaf).toMatchObject({ subject: 'CN=Alice,O=Example', publicKey: keys.publicKey });
  for (const subject of ['', 'Alice', 7]) {
    await expectRejection(() => issue({ subject }), 'ERR_INVALID_ARGUMENT');
  }
});

describe('a usage', () => {
  const document = utf8('A document');
  const verify = (certificate, extendedKeyUsage, trust = [root.certificate]) =>
    verifyCertificate(certificate, { trust, extendedKeyUsage });

  test('that is asked for must be allowed', async () => {
    const forServers = await issue({ extendedKeyUsages: ['serverAuth'] });
    for (const usage of ['serverAuth', USAGES.serverAuth, undefined]) {
      expect(await verify(forServers, usage)).toHaveLength(2);
    }
    const forHost = await issue({ altNames: { dns: ['example.com'] } });
    expect(await verify(forHost, 'clientAuth')).toHaveLength(2);
    await expectRejection(async () => verify(await issue({}), 'serverAuth'), 'ERR_KEY_USAGE');
    await expectRejection(() => verify(forServers, 'clientAuth'), 'ERR_KEY_USAGE', /Leaf/);
    await expectRejection(() => verify(forServers, 'anything'), 'ERR_INVALID_ARGUMENT');
  });

  test("outside the issuer's is not issued, and does not count if another tool issues it", async () => {
    const ca = await party('Web', undefined, { ca: true, extendedKeyUsages: ['serverAuth'] });
    await expectRejection(
      () => party('Leaf', ca, { extendedKeyUsages: ['serverAuth', 'codeSigning'] }),
      'ERR_KEY_USAGE',
    );
    const { certificate } = certify('Leaf', picnicKey(keys), holderOf(ca), {
      extensions: [purposes([USAGES.serverAuth, USAGES.codeSigning])],
    });
    const trust = [ca.certificate];
    expect(await verify(certificate, 'serverAuth', trust)).toHaveLength(2);
    await expectRejection(() => verify(certificate, 'codeSigning', trust), 'ERR_KEY_USAGE', /Web/);
  });

  test.each(['documentSigning', 'codeSigning', 'emailProtection'])(
    'of %s signs documents',
    async (usage) => {
      const certificates = [await issue({ extendedKeyUsages: [usage] })];
      const signature = await signDocument(document, { secretKey: keys.secretKey, certificates });
      const { subject } = await verifyDocument(document, signature, { trust: [root.certificate] });
      expect(subject).toBe('CN=Leaf');
    },
  );

  test.each(['serverAuth', 'clientAuth', 'timeStamping', '1.2.3.4'])(
    'of %s does not',
    async (usage) => {
      const certificates = [await issue({ extendedKeyUsages: [usage] })];
      const { secretKey } = keys;
      await expectRejection(
        () => signDocument(document, { secretKey, certificates }),
        'ERR_KEY_USAGE',
      );
      const bare = await signDocument(document, { secretKey });
      await expectRejection(
        () => verifyDocument(document, bare, { trust: certificates }),
        'ERR_KEY_USAGE',
      );
    },
  );
});
