import { inspect } from 'node:util';
import { keygen } from 'picnic-pq';
import { subtle } from 'picnic-pq/webcrypto';
import { hex, withBitsFlipped } from '../support/helpers.ts';
import { describeWithVectors, readVectorFile } from '../support/vectors.ts';
import { expectFailure, message, name, seed, seededPair } from './support.ts';

const raw = keygen(name, { seed });
const exportHex = async (format, key) => hex(await subtle.exportKey(format, key));

describeWithVectors('the keys of Bouncy Castle', () => {
  test('import, and export as the same bytes', async () => {
    const { vectors } = JSON.parse(readVectorFile('bouncycastle/keys-and-signatures.json'));
    expect(vectors).toHaveLength(12);
    for (const { parameterSet, pkcs8, spki } of vectors) {
      const der = Buffer.from(pkcs8, 'hex');
      const key = await subtle.importKey('pkcs8', der, parameterSet, true, ['sign']);
      expect(await exportHex('pkcs8', key)).toBe(pkcs8);
      expect(await exportHex('spki', await subtle.getPublicKey(key, []))).toBe(spki);
    }
  });
});

describe.each([
  ['spki', 'publicKey'],
  ['raw-public', 'publicKey'],
  ['jwk', 'publicKey'],
  ['pkcs8', 'privateKey'],
  ['raw-private', 'privateKey'],
  ['jwk', 'privateKey'],
])('%s of a %s', (format, half) => {
  const isPublic = half === 'publicKey';
  const [usage, otherUsage] = isPublic ? ['verify', 'sign'] : ['sign', 'verify'];
  const exported = async () => subtle.exportKey(format, (await seededPair())[half]);

  test('comes back as the same key, whatever becomes of the input', async () => {
    const data = await exported();
    const importing = subtle.importKey(format, data, name, true, [usage, usage]);
    format === 'jwk' ? Object.assign(data, { pub: '' }) : new Uint8Array(data).fill(0);
    const key = await importing;
    expect(key.usages).toEqual([usage]);
    expect(await exportHex(`raw-${key.type}`, key)).toBe(
      hex(isPublic ? raw.publicKey : raw.secretKey),
    );
  });

  test('is refused for another set or usage', async () => {
    const data = await exported();
    await expectFailure(subtle.importKey(format, data, 'picnic-L1-UR', true, [usage]), 'DataError');
    await expectFailure(subtle.importKey(format, data, name, true, [otherUsage]), 'SyntaxError');
  });

  test('stays in a key that is not extractable', async () => {
    const key = await subtle.importKey(format, await exported(), name, false, [usage]);
    await expectFailure(subtle.exportKey(format, key), 'InvalidAccessError', /extractable/);
  });
});

test.each([
  ['raw-private', withBitsFlipped(raw.secretKey, 1), ['sign'], 'DataError'],
  ['raw-private', raw.publicKey, ['sign'], 'DataError'],
  ['raw-private', raw.secretKey, [], 'SyntaxError'],
  ['raw-public', raw.secretKey, ['verify'], 'DataError'],
  ['raw-seed', seed.subarray(1), ['sign'], 'DataError'],
  ['spki', raw.publicKey, ['verify'], 'DataError'],
  ['spki', raw.publicKey, ['sign'], 'SyntaxError'],
  ['pkcs8', new Uint8Array(), [], 'DataError'],
  ['raw', raw.publicKey, ['verify'], 'NotSupportedError'],
  ['pem', raw.publicKey, ['verify'], 'TypeError'],
  ['jwk', raw.publicKey, ['verify'], 'TypeError'],
  ['spki', {}, ['verify'], 'TypeError'],
])('a bad import from %s fails (case %#)', async (format, data, usages, error) => {
  await expectFailure(subtle.importKey(format, data, name, true, usages), error);
});

test('the cause of a failure is the coded error', async () => {
  await expect(subtle.importKey('raw-public', seed, name, true, [])).rejects.toMatchObject({
    cause: { code: 'ERR_INVALID_KEY' },
  });
});

test('a format must suit the key', async () => {
  const { privateKey, publicKey } = await seededPair();
  await expectFailure(subtle.exportKey('spki', privateKey), 'InvalidAccessError');
  await expectFailure(subtle.exportKey('raw-private', publicKey), 'InvalidAccessError');
  await expectFailure(subtle.exportKey('raw-seed', privateKey), 'NotSupportedError');
  await expectFailure(subtle.exportKey('raw', publicKey), 'NotSupportedError');
});

describe('a JWK', () => {
  const base64url = (bytes) => Buffer.from(bytes).toString('base64url');
  const jwk = {
    kty: 'AKP',
    alg: name,
    pub: base64url(raw.publicKey),
    priv: base64url(raw.secretKey),
  };

  test('is exported with its permissions', async () => {
    const key = await subtle.importKey('jwk', { ...jwk, use: 'sig' }, name, true, ['sign']);
    expect(await subtle.exportKey('jwk', key)).toEqual({ ...jwk, key_ops: ['sign'], ext: true });
  });

  test.each([
    { kty: 'OKP' },
    { alg: undefined },
    { use: 'enc' },
    { key_ops: ['verify'] },
    { key_ops: ['sign', 'sign'] },
    { key_ops: 'sign' },
    { ext: false },
    { priv: '!' },
    { pub: undefined },
    { pub: base64url(withBitsFlipped(raw.publicKey, 1)) },
  ])('with %p is a DataError', async (change) => {
    const importing = subtle.importKey('jwk', { ...jwk, ...change }, name, true, ['sign']);
    await expectFailure(importing, 'DataError');
  });
});

test('getPublicKey takes any private key, and only the usage verify', async () => {
  const { privateKey, publicKey } = await seededPair(false);
  expect(await exportHex('raw-public', publicKey)).toBe(hex(raw.publicKey));
  await expectFailure(subtle.getPublicKey(publicKey, ['sign']), 'InvalidAccessError');
  await expectFailure(subtle.getPublicKey(privateKey, ['sign']), 'SyntaxError');
});

test("changing a key's properties changes nothing that it may do", async () => {
  const { privateKey } = await seededPair(false);
  const usages = [];
  const publicKey = await subtle.getPublicKey(privateKey, usages);
  usages.push('verify');
  publicKey.usages.push('verify');
  await expectFailure(subtle.verify(name, publicKey, message, message), 'InvalidAccessError');
  const disguised = Object.create(privateKey, { extractable: { value: true } });
  await expectFailure(subtle.exportKey('pkcs8', disguised), 'InvalidAccessError');
  privateKey.algorithm.name = 'picnic-L1-UR';
  await expectFailure(subtle.sign('picnic-L1-UR', privateKey, message), 'InvalidAccessError');
});

test('a key is a CryptoKey that shows no bytes and refuses to be cloned', async () => {
  const { privateKey } = await seededPair(false);
  expect(privateKey).toBeInstanceOf(CryptoKey);
  expect(inspect(privateKey, { showHidden: true, depth: null })).not.toMatch(/Uint8Array|Buffer/);
  expect(() => structuredClone({ privateKey })).toThrow(
    expect.objectContaining({ name: 'DataCloneError', message: expect.stringMatching(/wrapKey/) }),
  );
});
