import { createHash, generateKeyPairSync } from 'node:crypto';
import { keygen } from 'picnic-pq';
import { exportPublicKey, exportSecretKey } from 'picnic-pq/keys';
import { certificateToPem, createSelfSigned } from 'picnic-pq/x509';
import { mightSpellKey } from '../../ts/src/command/files/key-spellings.ts';

const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: new Uint8Array(32) });
const forms: Record<string, Buffer> = {};
let pem: string;

function file(...parts: (string | Uint8Array)[]): Buffer {
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

const mightBeKey = (text: Buffer) => mightSpellKey(text.toString());

function wrapped(text: string): string {
  return text.replace(/.{60}/g, '$&\n');
}

beforeAll(async () => {
  pem = await exportSecretKey(secretKey, 'pem');
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const encrypted = { cipher: 'aes-256-cbc', passphrase: 'open' };
  Object.assign(forms, {
    'raw secret key': file(secretKey),
    'raw public key': file(publicKey),
    'PKCS #8': Buffer.from(pem.replace(/-----.*-----/g, ''), 'base64'),
    SPKI: Buffer.from(exportPublicKey(publicKey, 'pem').replace(/-----.*-----/g, ''), 'base64'),
    'SEC 1': privateKey.export({ type: 'sec1', format: 'der' }),
    'encrypted key': privateKey.export({ type: 'pkcs8', format: 'der', ...encrypted }),
    'start of PKCS #12': Buffer.from('308209e10201033082099706092a864886f70d010701', 'hex'),
  });
});

describe.each([
  'raw secret key',
  'raw public key',
  'PKCS #8',
  'SPKI',
  'SEC 1',
  'encrypted key',
  'start of PKCS #12',
])('a %s', (form) => {
  test.each<[string, (key: Buffer) => Buffer]>([
    ['in base64', (key) => file(wrapped(key.toString('base64')), '\n')],
    ['in base64url', (key) => file(key.toString('base64url'))],
    ['in hex', (key) => file(wrapped(key.toString('hex').toUpperCase()))],
    ['in hex with colons', (key) => file(key.toString('hex').replace(/..(?!$)/g, '$&:'))],
    ['in a quotation', (key) => file(wrapped(key.toString('base64')).replace(/^/gm, '> '))],
    ['in a setting', (key) => file(`A=1\nKEY="${key.toString('base64')}"\nB=2\n`)],
  ])('might be a key %s', (_, store) => {
    expect(mightBeKey(store(forms[form] as Buffer))).toBe(true);
  });
});

test.each<[string, () => Buffer]>([
  ['commented-out PEM', () => file(pem.replace(/^/gm, '# '))],
  ['PEM without its first line', () => file(pem.slice(40))],
  ['PEM under another label', () => file(pem.replaceAll('PRIVATE KEY', 'CERTIFICATE'))],
  ['PEM in base64', () => file(file(pem).toString('base64'))],
  ['PEM in an archive', () => file('\x01\x02', new Uint8Array(512), pem)],
  ['a key as JSON', () => file(JSON.stringify(secretKey))],
  ['a Buffer as JSON', () => file(JSON.stringify(file(secretKey), undefined, 2))],
  ['a key in decimal', () => file(secretKey.join())],
  ['a key set', () => file('{"keys":[{"kty":"OKP"}]}')],
  ['a JWK in a string', () => file(JSON.stringify('{"kty":"OKP"}'))],
])('%s might be a key', (_, make) => {
  expect(mightBeKey(make())).toBe(true);
});

test('a certificate is no key, even with one in its name', async () => {
  const subject = `CN=${file(publicKey).toString('hex').slice(0, 64)}`;
  expect(mightSpellKey(certificateToPem(await createSelfSigned({ subject, secretKey })))).toBe(
    false,
  );
});

test.each(['sha1', 'sha256', 'sha384', 'sha512'])('a list of %s hashes is no key', (algorithm) => {
  const hashes = Array.from({ length: 500 }, (_, index) =>
    createHash(algorithm).update(String(index)).digest('hex'),
  );
  expect(mightBeKey(file(hashes.join('  a1.txt\n')))).toBe(false);
});

test.each(['', '\n', '\tShort notes\n', '0 errors\n'])('the text %j is no key', (text) => {
  expect(mightBeKey(file(text))).toBe(false);
});
