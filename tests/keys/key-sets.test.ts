import { generateKeyPairSync } from 'node:crypto';
import { fingerprint } from 'picnic-pq';
import {
  exportKeySet,
  exportPublicKey,
  exportSecretKey,
  identify,
  importKeySet,
} from 'picnic-pq/keys';
import { certificateToPem } from 'picnic-pq/x509';
import { keysOf, party } from '../formats/support/parties.ts';
import { expectError, sets } from '../support/helpers.ts';

const { secretKey, publicKey } = keysOf('in a set');
const jwk = exportPublicKey(publicKey, 'jwk');
const pem = exportPublicKey(publicKey, 'pem');
const rsa = generateKeyPairSync('rsa', { modulusLength: 1024 });
const ed25519 = generateKeyPairSync('ed25519');

test('keys of every set go through a JWK Set and through PEM, in their order', () => {
  const keys = sets.map(({ name }) => keysOf('any', name).publicKey);
  const set = exportKeySet(keys);
  expect(set).toEqual({
    keys: keys.map((key) => ({ ...exportPublicKey(key, 'jwk'), kid: fingerprint(key) })),
  });
  expect(identify(set)).toEqual(['key set']);

  const json = JSON.stringify(set, null, 2);
  const pems = keys.map((key) => exportPublicKey(key, 'pem')).join('# The next\n');
  for (const input of [set, json, Buffer.from(`\ufeff${json}`, 'utf16le'), pems]) {
    expect(importKeySet(input)).toEqual(keys);
  }
});

test('one key is a set, and a repeated key counts once', () => {
  const der = exportPublicKey(publicKey, 'der');
  for (const input of [publicKey, der, jwk, pem + pem, { keys: [jwk, { ...jwk, kid: 'mine' }] }]) {
    expect(importKeySet(input)).toEqual([publicKey]);
  }
  expect(exportKeySet([publicKey, publicKey.slice().buffer]).keys).toHaveLength(1);
});

test("other algorithms' keys are passed over, but are no set by themselves", () => {
  const keys = [
    { ...rsa.publicKey.export({ format: 'jwk' }), use: 'enc' },
    ed25519.publicKey.export({ format: 'jwk' }),
    { kty: 'AKP', alg: 'ML-DSA-44', pub: 'AAAA' },
  ];
  const pems = ['spki', 'pkcs1'].map((type) => rsa.publicKey.export({ type, format: 'pem' }));
  expect(importKeySet({ keys: [...keys, jwk] })).toEqual([publicKey]);
  expect(importKeySet(pems.join('') + pem)).toEqual([publicKey]);
  expectError(() => importKeySet({ keys }), 'ERR_UNSUPPORTED_ALGORITHM', /no Picnic key/);
  expectError(() => importKeySet(pems.join('')), 'ERR_UNSUPPORTED_ALGORITHM', /no Picnic key/);
  expectError(() => importKeySet({ keys: [] }), 'ERR_INVALID_FORMAT', /empty/);
});

test.each([
  [{ pub: jwk.pub.slice(4) }, 'ERR_INVALID_KEY'],
  [{ pub: '!' }, 'ERR_INVALID_FORMAT'],
  [{ alg: 'picnic3-L1' }, 'ERR_INVALID_KEY'],
  [{ alg: 'picnic-L1-ful' }, 'ERR_UNSUPPORTED_ALGORITHM'],
  [{ alg: undefined }, 'ERR_UNSUPPORTED_ALGORITHM'],
  [{ kty: 'OKP' }, 'ERR_UNSUPPORTED_ALGORITHM'],
  [{ kty: undefined }, 'ERR_INVALID_FORMAT'],
  [{ use: 'enc' }, 'ERR_INVALID_KEY'],
])('a Picnic key with %j is refused, by its place in the set', (change, code) => {
  expectError(() => importKeySet({ keys: [jwk, { ...jwk, ...change }] }), code, /^Key 2 of/);
});

test('what is no public key is refused', async () => {
  const { certificate } = await party('Root');
  for (const input of [
    { keys: [jwk, null] },
    { keys: [jwk, pem] },
    { keys: [{ keys: [jwk] }] },
    { keys: jwk },
    pem + pem.replace(/\n.{8}/, '\n'),
    pem + certificateToPem(certificate),
    '',
  ]) {
    expectError(() => importKeySet(input), 'ERR_INVALID_FORMAT');
  }
  expectError(() => importKeySet(7), 'ERR_INVALID_ARGUMENT');
});

test('a secret key is refused, whatever its algorithm or label', async () => {
  const secretPem = await exportSecretKey(secretKey, 'pem');
  for (const input of [
    { keys: [jwk, await exportSecretKey(secretKey, 'jwk')] },
    { keys: [jwk, ed25519.privateKey.export({ format: 'jwk' })] },
    { keys: [jwk, { kty: 'oct', k: 'AAAA' }] },
    pem + secretPem,
    pem + secretPem.replaceAll('PRIVATE', 'PUBLIC'),
    pem + rsa.privateKey.export({ type: 'pkcs1', format: 'pem' }),
    secretKey,
  ]) {
    expectError(() => importKeySet(input), 'ERR_INVALID_KEY', /secret key/);
  }
  expectError(() => exportKeySet([publicKey, secretKey]), 'ERR_INVALID_KEY');
});

test('a set has 1 to 1,024 keys', () => {
  const keys = Array.from({ length: 1024 }, (_, index) => keysOf(`key ${index}`).publicKey);
  const set = exportKeySet(keys);
  const pems = keys.map((key) => exportPublicKey(key, 'pem')).join('');
  const annotated = set.keys.map((key) => ({ ...key, use: 'sig', key_ops: ['verify'] }));
  expect(importKeySet(JSON.stringify({ keys: annotated }))).toEqual(keys);
  expect(importKeySet(pems)).toEqual(keys);

  expectError(() => importKeySet({ keys: [...set.keys, jwk] }), 'ERR_INVALID_FORMAT', /1024/);
  expectError(() => importKeySet(pems + pem), 'ERR_INVALID_FORMAT', /1024/);
  for (const list of [[...keys, publicKey], [], publicKey, undefined, [pem], new Array(1)]) {
    expectError(() => exportKeySet(list), 'ERR_INVALID_ARGUMENT');
  }
});
