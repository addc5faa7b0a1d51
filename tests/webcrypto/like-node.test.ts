// Each expectation is what Node 24 gives for an ML-DSA key.
import { subtle } from 'picnic-pq/webcrypto';

const name = 'picnic-L1-full';
const data = new Uint8Array(4);
const gcm = { name: 'AES-GCM', iv: new Uint8Array(12) };
const hkdf = { name: 'HKDF', hash: 'SHA-256', salt: data, info: data };
const aes = [{ name: 'AES-GCM', length: 128 }, true, ['encrypt']];
let privateKey: CryptoKey;
let publicKey: CryptoKey;

beforeAll(async () => {
  ({ privateKey, publicKey } = await subtle.generateKey(name, true, ['sign', 'verify']));
});

test.each([
  ['sign', () => subtle.sign('Ed25519', privateKey, data)],
  ['verify', () => subtle.verify({ name: 'ECDSA', hash: 'SHA-256' }, publicKey, data, data)],
  ['encrypt', () => subtle.encrypt(gcm, publicKey, data)],
  ['decrypt', () => subtle.decrypt(gcm, privateKey, data)],
  ['deriveBits', () => subtle.deriveBits(hkdf, privateKey, 8)],
  ['deriveKey', () => subtle.deriveKey(hkdf, privateKey, ...aes)],
  ['wrapKey', () => subtle.wrapKey('spki', publicKey, publicKey, gcm)],
  ['unwrapKey', () => subtle.unwrapKey('raw', data, privateKey, gcm, ...aes)],
])('%s with a Picnic key and another algorithm is an InvalidAccessError', async (_, call) => {
  await expect(call()).rejects.toMatchObject({ name: 'InvalidAccessError' });
});

test('a fault of the algorithm comes before that of the key', async () => {
  const nameOfError = (algorithm) => subtle.sign(algorithm, privateKey, data).catch((e) => e.name);
  expect(await nameOfError('nothing')).toBe('NotSupportedError');
  expect(await nameOfError('ECDSA')).toBe('TypeError');
});

test.each([
  ['sign', name, name, true],
  ['sign', name, 'AES-GCM', true],
  ['digest', 'SHA-256', name, true],
  ['getPublicKey', name, name, true],
  ['wrapKey', gcm, name, true],
  ['wrapKey', name, 'AES-GCM', false],
  ['deriveKey', hkdf, name, false],
])('supports(%j, %j, %j) is %s', (operation, algorithm, third, expected) => {
  expect(subtle.supports(operation, algorithm, third)).toBe(expected);
});

test('shared memory is a TypeError', async () => {
  const shared = new Uint8Array(new SharedArrayBuffer(32));
  for (const call of [
    () => subtle.sign(name, privateKey, shared),
    () => subtle.sign(name, privateKey, shared.buffer),
    () => subtle.sign({ name, context: shared }, privateKey, data),
    () => subtle.verify(name, publicKey, shared, data),
    () => subtle.importKey('raw-seed', shared, name, true, ['sign']),
  ]) {
    await expect(call()).rejects.toMatchObject({ name: 'TypeError' });
  }
  expect(subtle.supports('sign', { name, context: shared })).toBe(false);
});
