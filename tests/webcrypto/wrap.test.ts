import { keygen } from 'picnic-pq';
import { subtle } from 'picnic-pq/webcrypto';
import { hex, sampleBytes, utf8, withBitsFlipped } from '../support/helpers.ts';
import { expectFailure, name, seed, seededPair } from './support.ts';

const WRAPPING = ['wrapKey', 'unwrapKey'];
const secretKey = hex(keygen(name, { seed }).secretKey);
const gcm = { name: 'AES-GCM', iv: sampleBytes('iv', 12), additionalData: utf8('label') };

function aesKey(cipher, usages = WRAPPING) {
  return crypto.subtle.importKey('raw', sampleBytes('aes', 32), cipher.name, false, usages);
}

async function unwrapToHex(format, wrapped, key, cipher) {
  const unwrapped = await subtle.unwrapKey(format, wrapped, key, cipher, name, true, ['sign']);
  return hex(await subtle.exportKey('raw-private', unwrapped));
}

test.each([
  ['pkcs8', gcm],
  ['jwk', { ...gcm, tagLength: 96 }],
  ['raw-private', { name: 'AES-CBC', iv: sampleBytes('iv', 16) }],
  ['pkcs8', { name: 'AES-CTR', counter: sampleBytes('counter', 16), length: 64 }],
  ['jwk', { name: 'AES-KW' }],
])('%s is wrapped by a key that cannot encrypt (case %#)', async (format, cipher) => {
  const key = await aesKey(cipher);
  const wrapped = await subtle.wrapKey(format, (await seededPair()).privateKey, key, cipher);
  expect(await unwrapToHex(format, wrapped, key, cipher)).toBe(secretKey);
});

test('RSA-OAEP wraps', async () => {
  const cipher = { name: 'RSA-OAEP', label: utf8('label') };
  const size = { modulusLength: 2048, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };
  const rsa = await subtle.generateKey({ ...cipher, ...size }, false, WRAPPING);
  const { privateKey } = await seededPair();
  const wrapped = await subtle.wrapKey('pkcs8', privateKey, rsa.publicKey, cipher);
  expect(await unwrapToHex('pkcs8', wrapped, rsa.privateKey, cipher)).toBe(secretKey);
});

test('wrapping is exporting and encrypting, with the parameters as they were at the call', async () => {
  const { privateKey } = await seededPair();
  const key = await aesKey(gcm, [...WRAPPING, 'encrypt']);
  const cipher = structuredClone(gcm);
  const wrapping = subtle.wrapKey('pkcs8', privateKey, key, cipher);
  cipher.iv.fill(0);
  cipher.additionalData.fill(0);
  const wrapped = new Uint8Array(await wrapping);
  const encrypted = await subtle.encrypt(gcm, key, await subtle.exportKey('pkcs8', privateKey));
  expect(hex(wrapped)).toBe(hex(encrypted));

  const unwrapping = unwrapToHex('pkcs8', wrapped, key, gcm);
  wrapped.fill(0);
  expect(await unwrapping).toBe(secretKey);
});

test('the usages encrypt and decrypt are not enough', async () => {
  const { privateKey } = await seededPair();
  const wrapped = await subtle.wrapKey('jwk', privateKey, await aesKey(gcm), gcm);
  const key = await aesKey(gcm, ['encrypt', 'decrypt']);
  await expectFailure(subtle.wrapKey('jwk', privateKey, key, gcm), 'InvalidAccessError');
  await expectFailure(unwrapToHex('jwk', wrapped, key, gcm), 'InvalidAccessError');
});

test('a key that is not extractable is not wrapped', async () => {
  const key = await aesKey(gcm);
  const wrapped = await subtle.wrapKey('pkcs8', (await seededPair()).privateKey, key, gcm);
  const locked = await subtle.unwrapKey('pkcs8', wrapped, key, gcm, name, false, ['sign']);
  await expectFailure(subtle.wrapKey('pkcs8', locked, key, gcm), 'InvalidAccessError');
});

test('AES-KW names the cure for a length that it cannot wrap', async () => {
  const key = await aesKey({ name: 'AES-KW' });
  const wrapping = subtle.wrapKey('pkcs8', (await seededPair()).privateKey, key, 'AES-KW');
  await expectFailure(wrapping, 'OperationError', /multiples of 8.*jwk/);
});

test('damage and a wrong format are told apart', async () => {
  const key = await aesKey(gcm);
  const wrapped = await subtle.wrapKey('pkcs8', (await seededPair()).privateKey, key, gcm);
  const damaged = withBitsFlipped(new Uint8Array(wrapped), 0);
  await expectFailure(unwrapToHex('pkcs8', damaged, key, gcm), 'OperationError');
  await expectFailure(unwrapToHex('jwk', wrapped, key, gcm), 'DataError');
  await expectFailure(unwrapToHex('raw-private', wrapped, key, gcm), 'DataError');
});
