import { execFileSync } from 'node:child_process';
import { createPublicKey } from 'node:crypto';
import { devNull } from 'node:os';
import { CertificationRequest } from '@peculiar/asn1-csr';
import { AsnConvert } from '@peculiar/asn1-schema';
import { sign } from 'picnic-pq';
import {
  certificateToPem,
  createRequest,
  createSelfSigned,
  issueCertificate,
  readCertificates,
  readRequest,
  requestToPem,
  verifyCertificate,
  verifyRequest,
} from 'picnic-pq/x509';
import { DAY, inDays, keysOf, type Party, party } from '../formats/support/parties.ts';
import { expectRejection, withBitsFlipped } from '../support/helpers.ts';
import { describeWithTool } from '../support/prerequisites.ts';

const RSA_PSS = '1.2.840.113549.1.1.10';
const alice = { subject: 'CN=Alice,O=Example', secretKey: keysOf('Alice').secretKey };
let root: Party;
let request: Uint8Array;
const issue = (input, options = {}) =>
  issueCertificate(input, { issuer: root.certificate, secretKey: root.secretKey, ...options });

beforeAll(async () => {
  root = await party('Root', undefined, { ca: true });
  request = await createRequest(alice);
});

test('a certificate is a leaf for a year and five minutes before, unless the issuer says otherwise', async () => {
  const [leaf] = readCertificates(await issue(requestToPem(request)));
  expect(leaf).toMatchObject({
    subject: alice.subject,
    issuer: 'CN=Root',
    publicKey: keysOf('Alice').publicKey,
    keyAlgorithm: 'picnic-L1-full',
    ca: false,
    keyUsages: ['digitalSignature'],
    serialNumber: expect.stringMatching(/^[4-7][0-9a-f]{31}$/),
  });
  expect(leaf.notAfter - leaf.notBefore).toBe(365 * DAY + 5 * 60_000);

  const notBefore = inDays(1);
  const [ca] = readCertificates(
    await issue(request, { ca: true, pathLength: 0, days: 20_000, notBefore }),
  );
  expect(ca).toMatchObject({ ca: true, pathLength: 0, keyUsages: ['keyCertSign', 'cRLSign'] });
  expect(+ca.notAfter).toBe(notBefore.setMilliseconds(0) + 20_000 * DAY);
  expect(ca.serialNumber).not.toBe(leaf.serialNumber);
});

test('a signer stands in for a secret key, and is checked', async () => {
  const signerWith = (secretKey) => ({
    publicKey: root.publicKey,
    sign: async (bytes) => sign(bytes, secretKey),
  });
  const issued = await issue(request, { secretKey: undefined, signer: signerWith(root.secretKey) });
  expect(await verifyCertificate(issued, { trust: [root.certificate] })).toHaveLength(2);
  await expectRejection(
    () => issue(request, { secretKey: undefined, signer: signerWith(alice.secretKey) }),
    'ERR_BAD_SIGNATURE',
  );
});

test('a request whose subject was changed is refused', async () => {
  const changed = withBitsFlipped(request, Buffer.from(request).indexOf('Alice'), 2);
  expect(readRequest(changed).subject).toBe('CN=Clice,O=Example');
  await expectRejection(() => verifyRequest(changed), 'ERR_BAD_SIGNATURE');
  await expectRejection(() => issue(changed), 'ERR_BAD_SIGNATURE');
});

test('a request whose subject has an empty part is refused', async () => {
  const changed = AsnConvert.parse(request, CertificationRequest);
  changed.certificationRequestInfo.subject[0].pop();
  await expectRejection(
    () => issue(AsnConvert.serialize(changed)),
    'ERR_INVALID_ARGUMENT',
    /empty/,
  );
});

test("the issuer's file may hold its expired certificate before the renewed one", async () => {
  const old = await party('Root', undefined, { ca: true, notBefore: inDays(-20), days: 10 });
  const issuer = [old, root].map(({ certificate }) => certificateToPem(certificate)).join('');
  const issued = await issue(request, { issuer });
  expect(await verifyCertificate(issued, { trust: [root.certificate] })).toHaveLength(2);
});

test('an issuer whose certificates could not verify is refused', async () => {
  const leaf = await party('Leaf', root);
  const last = await party('Last', root, { ca: true, pathLength: 0 });
  await expectRejection(() => issue(request, { secretKey: alice.secretKey }), 'ERR_INVALID_KEY');
  await expectRejection(() => party('Bob', leaf), 'ERR_NOT_A_CA');
  await expectRejection(() => party('Bob', last, { ca: true }), 'ERR_PATH_TOO_LONG');
  await expectRejection(
    () => issue(request, { notBefore: inDays(4000) }),
    'ERR_CERTIFICATE_EXPIRED',
  );
});

test.each([
  { days: 0 },
  { days: 1.5 },
  { days: 4e6 },
  { days: 2 ** 50 },
  { ca: 'false' },
  { pathLength: 1 },
  { notBefore: new Date(Number.NaN) },
  { secretKey: undefined },
  { isCa: true },
])('the options %j are refused', async (options) => {
  await expectRejection(() => createSelfSigned({ ...alice, ...options }), 'ERR_INVALID_ARGUMENT');
});

describeWithTool('openssl', "OpenSSL's requests", () => {
  const openssl = (command: string, input?) =>
    execFileSync('openssl', command.split(' '), { input, stdio: 'pipe' });
  const requestFor = (key: string) =>
    openssl(
      `req -new -nodes -keyout ${devNull} -outform DER -subj /O=Example/CN=server -addext basicConstraints=critical,CA:TRUE -newkey ${key}`,
    );

  test.each([
    ['rsa:2048', 'RSA'],
    ['rsa:2048 -sha384 -sigopt rsa_padding_mode:pss', 'RSA'],
    ['ec -pkeyopt ec_paramgen_curve:P-256', 'EC'],
    ['ec -pkeyopt ec_paramgen_curve:P-384 -sha384', 'EC'],
    ['ec -pkeyopt ec_paramgen_curve:P-521 -sha512', 'EC'],
    ['ed25519', 'Ed25519'],
    ['rsa-pss -pkeyopt rsa_keygen_bits:2048', RSA_PSS],
    [
      'rsa-pss -pkeyopt rsa_pss_keygen_md:sha384 -pkeyopt rsa_pss_keygen_mgf1_md:sha384 -sha384',
      RSA_PSS,
    ],
  ])('%s gets a leaf for its key, though it asks for a CA', async (key, keyAlgorithm) => {
    const theirs = requestFor(key);
    const [leaf] = await verifyCertificate(await issue(theirs), { trust: [root.certificate] });
    expect(leaf).toMatchObject({
      subject: 'CN=server,O=Example',
      keyAlgorithm,
      ca: false,
      publicKey: undefined,
    });
    const certified = createPublicKey({
      key: Buffer.from(leaf.publicKeyInfo),
      format: 'der',
      type: 'spki',
    });
    expect(
      certified.equals(createPublicKey(openssl('req -inform DER -noout -pubkey', theirs))),
    ).toBe(true);

    const changed = withBitsFlipped(new Uint8Array(theirs), theirs.indexOf('server'), 1);
    await expectRejection(() => issue(changed), 'ERR_BAD_SIGNATURE');
  });

  test('explicit curve parameters are named as the cause', async () => {
    const theirs = requestFor('ec -pkeyopt ec_paramgen_curve:P-256 -pkeyopt ec_param_enc:explicit');
    await expectRejection(
      () => issue(theirs),
      'ERR_UNSUPPORTED_ALGORITHM',
      /explicit curve.*named/,
    );
  });

  test('allowPrehash is checked even where it has no bearing', async () => {
    await expectRejection(
      () => verifyRequest(requestFor('ed25519'), { allowPrehash: 'no' }),
      'ERR_INVALID_ARGUMENT',
    );
  });

  test.each(['rsa:2048 -sha1', 'rsa:1024', 'ec -pkeyopt ec_paramgen_curve:secp256k1'])(
    '%s is refused',
    async (key) => {
      await expectRejection(() => issue(requestFor(key)), 'ERR_UNSUPPORTED_ALGORITHM');
    },
  );
});
