import * as entry from 'picnic-pq/webcrypto';
import { hex } from '../support/helpers.ts';
import { expectFailure, message, name, seededPair } from './support.ts';

const native = globalThis.crypto;
const nativeSupports = SubtleCrypto.supports;
const ecdsa = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };

/** Stands for the other of the ESM and CommonJS builds. */
function secondCopy(): typeof entry {
  jest.resetModules();
  return require('picnic-pq/webcrypto');
}

function setGlobalCrypto(value) {
  Object.defineProperty(globalThis, 'crypto', { value, configurable: true });
}

// These objects are shared with the other test files of this process.
const nativeMembers = Reflect.ownKeys(native.subtle);
afterEach(() => {
  jest.restoreAllMocks();
  setGlobalCrypto(native);
  for (const member of Reflect.ownKeys(native.subtle)) {
    if (!nativeMembers.includes(member)) {
      delete native.subtle[member];
    }
  }
  delete SubtleCrypto.supports;
  if (nativeSupports) {
    SubtleCrypto.supports = nativeSupports;
  }
});

async function expectBothWork(subtle) {
  for (const algorithm of [ecdsa, name]) {
    const pair = await subtle.generateKey(algorithm, true, ['sign', 'verify']);
    const signature = await subtle.sign(algorithm, pair.privateKey, message);
    const spki = await subtle.exportKey('spki', pair.publicKey);
    const publicKey = await subtle.importKey('spki', spki, algorithm, true, ['verify']);
    expect(await subtle.verify(algorithm, publicKey, signature, message)).toBe(true);
  }
  expect(hex(await subtle.digest('SHA-256', new Uint8Array()))).toMatch(/^e3b0c442/);
  await expectFailure(subtle.generateKey('unknown', true, ['sign']), 'NotSupportedError');
}

test('importing and using the entry changes no global', async () => {
  const { crypto, subtle } = secondCopy();
  await expectBothWork(subtle);
  expect(crypto.subtle).toBe(subtle);
  expect(crypto.randomUUID()).toHaveLength(36);
  expect(crypto.getRandomValues(new Uint8Array(3))).toHaveLength(3);
  expect(['digest' in subtle, 'unknown' in subtle]).toEqual([true, false]);
  expect(Reflect.ownKeys(native.subtle)).toEqual(nativeMembers);
  expect(SubtleCrypto.supports).toBe(nativeSupports);
});

test.each([
  'generateKey',
  'importKey',
  'exportKey',
  'sign',
  'verify',
  'wrapKey',
  'unwrapKey',
  'getPublicKey',
  'encapsulateKey',
])('%s passes other calls on as they came, once', async (method) => {
  const original = jest.fn(async () => 'result');
  native.subtle[method] = original;
  entry.install();
  secondCopy().install();
  for (const subtle of [entry.subtle, native.subtle]) {
    expect(await subtle[method](ecdsa, 'raw-secret')).toBe('result');
    expect(original.mock.calls).toEqual([[ecdsa, 'raw-secret']]);
    expect(original.mock.contexts[0]).toBe(native.subtle);
    original.mockClear();
  }
});

test('install adds Picnic to the global, and does nothing the next time', async () => {
  entry.install();
  const { sign } = crypto.subtle;
  entry.install();
  secondCopy().install();
  expect(crypto.subtle.sign).toBe(sign);
  await expectBothWork(crypto.subtle);
  await expectBothWork(entry.subtle);
  expect(SubtleCrypto.supports('sign', name)).toBe(true);
  expect(SubtleCrypto.supports('digest', 'SHA-256')).toBe(true);
});

test('keys work across copies of the package, with their limits', async () => {
  const { subtle } = secondCopy();
  const { privateKey, publicKey } = await seededPair(false);
  const signature = await subtle.sign(name, privateKey, message);
  expect(await subtle.verify(name, publicKey, signature, message)).toBe(true);
  await expectFailure(subtle.exportKey('pkcs8', privateKey), 'InvalidAccessError');
});

test('the exported crypto can be made the global one', async () => {
  setGlobalCrypto(entry.crypto);
  await expectBothWork(crypto.subtle);
  entry.install();
  await expectBothWork(crypto.subtle);
});

test("Picnic works without the platform's subtle, and the rest says what is missing", async () => {
  setGlobalCrypto({ getRandomValues: (bytes) => native.getRandomValues(bytes) });
  const { subtle, install } = secondCopy();
  const { privateKey, publicKey } = await subtle.generateKey(name, false, ['sign', 'verify']);
  const signature = await subtle.sign(name, privateKey, message);
  expect(await subtle.verify(name, publicKey, signature, message)).toBe(true);
  await expectFailure(subtle.generateKey(ecdsa, true, ['sign']), 'NotSupportedError', /missing/);
  expect(subtle.supports('digest', 'SHA-256')).toBe(false);
  expect(install).toThrow(/HTTPS/);
});

describe('supports', () => {
  test.each([
    [['generateKey', name], true],
    [['getPublicKey', { name: 'PICNIC3-L5' }], true],
    [['sign', { name, context: new Uint8Array(255) }], true],
    [['sign', { name, context: new Uint8Array(256) }], false],
    [['sign', 'picnic-L2-FS'], false],
    [['encrypt', name], false],
    [['wrapKey', name], false],
    [['wrapKey', 'AES-KW', name], true],
    [['unwrapKey', 'HMAC', name], false],
    [['deriveKey', 'HKDF', name], false],
    [['digest', 'sha-256'], true],
    [['deriveBits', 'HKDF', 256], true],
    [['wrapKey', 'AES-KW', 'HMAC'], true],
    [['wrapKey', 'AES-KW', 'HKDF'], false],
    [['getPublicKey', 'ECDSA'], false],
    [['sign', 'ML-DSA-44'], false],
    [['constructor', 'HMAC'], false],
  ])('answers by itself where the platform cannot (case %#)', (args, answer) => {
    delete SubtleCrypto.supports;
    expect(entry.subtle.supports(...args)).toBe(answer);
  });

  test('asks a platform that can answer', () => {
    const original = jest.fn((_, algorithm) => algorithm === 'ML-DSA-44');
    SubtleCrypto.supports = original;
    entry.install();
    expect(SubtleCrypto.supports('sign', name)).toBe(true);
    expect(SubtleCrypto.supports('sign', 'ML-DSA-44')).toBe(true);
    expect(SubtleCrypto.supports('wrapKey', 'AES-KW', name)).toBe(false);
    expect(original).toHaveBeenCalledTimes(2);
  });
});
