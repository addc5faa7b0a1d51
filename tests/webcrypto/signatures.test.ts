import { keygen, sign, verify } from 'picnic-pq';
import { subtle } from 'picnic-pq/webcrypto';
import { sets, utf8 } from '../support/helpers.ts';
import { expectFailure, message, name, seed, seededPair } from './support.ts';

const raw = keygen(name, { seed });

test.each(sets)('$name generates, signs and verifies', async ({ name }) => {
  const { privateKey, publicKey } = await subtle.generateKey(name, false, ['verify', 'sign']);
  const algorithm = { name };
  expect(privateKey).toMatchObject({ algorithm, type: 'private', extractable: false });
  expect(publicKey).toMatchObject({ algorithm, type: 'public', extractable: true });
  expect([privateKey.usages, publicKey.usages]).toEqual([['sign'], ['verify']]);
  const signature = await subtle.sign(name, privateKey, message);
  expect(await subtle.verify(algorithm, publicKey, signature, message)).toBe(true);
  expect(await subtle.verify(algorithm, publicKey, signature, utf8('another'))).toBe(false);
  expect(await subtle.verify(algorithm, publicKey, signature.slice(1), message)).toBe(false);
});

test('names match in any case, and keys carry the usual spelling', async () => {
  const { publicKey } = await subtle.generateKey({ name: 'PICNIC_l1_fs' }, true, ['sign']);
  expect(publicKey).toMatchObject({ algorithm: { name }, usages: [] });
  await expectFailure(subtle.generateKey('picnic', true, ['sign']), 'NotSupportedError', /L5-UR/);
});

test.each([
  [[], 'SyntaxError'],
  [['verify'], 'SyntaxError'],
  [['sign', 'encrypt'], 'SyntaxError'],
  [['signs'], 'TypeError'],
  ['sign', 'TypeError'],
  [undefined, 'TypeError'],
])('generateKey with the usages %j is a %s', async (usages, error) => {
  await expectFailure(subtle.generateKey(name, true, usages), error);
});

test("a context is the root entry's, and an empty one is none", async () => {
  const { privateKey, publicKey } = await seededPair();
  const context = utf8('login');
  const signature = await subtle.sign({ name, context }, privateKey, message);
  expect(verify(signature, message, raw.publicKey, { context })).toBe(true);
  expect(await subtle.verify({ name, context }, publicKey, signature, message)).toBe(true);
  expect(await subtle.verify(name, publicKey, signature, message)).toBe(false);

  const empty = { name, context: new Uint8Array() };
  expect(verify(await subtle.sign(empty, privateKey, message), message, raw.publicKey)).toBe(true);
  expect(await subtle.verify(empty, publicKey, sign(message, raw.secretKey), message)).toBe(true);

  const long = { name, context: new Uint8Array(256) };
  await expectFailure(subtle.sign(long, privateKey, message), 'OperationError', /255/);
  await expectFailure(subtle.verify(long, publicKey, signature, message), 'OperationError');
});

test('inputs may be reused as soon as the call returns', async () => {
  const { privateKey, publicKey } = await seededPair();
  const [data, context] = [message.slice(), utf8('login')];
  const signing = subtle.sign({ name, context }, privateKey, data);
  data.fill(0);
  context.fill(0);
  const signature = new Uint8Array(await signing);
  const verifying = subtle.verify({ name, context: utf8('login') }, publicKey, signature, message);
  signature.fill(0);
  expect(await verifying).toBe(true);
});

test('the key must suit the algorithm and the operation', async () => {
  const { privateKey, publicKey } = await seededPair();
  const hmac = await subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  await expectFailure(subtle.sign('picnic3-L1', privateKey, message), 'InvalidAccessError');
  await expectFailure(subtle.sign(name, hmac, message), 'InvalidAccessError');
  await expectFailure(subtle.sign(name, publicKey, message), 'InvalidAccessError');
  await expectFailure(subtle.verify(name, privateKey, message, message), 'InvalidAccessError');
});

test("another algorithm's call with our key is the platform's to refuse", async () => {
  const { privateKey } = await seededPair();
  // Which of the two it is depends on how the platform recognises its own keys.
  const refusal = await crypto.subtle.sign('HMAC', privateKey, message).catch((error) => error);
  expect(['InvalidAccessError', 'TypeError']).toContain(refusal.name);
  await expect(subtle.sign('HMAC', privateKey, message)).rejects.toMatchObject({
    name: refusal.name,
    message: refusal.message,
  });
});

test('arguments of the wrong type are a TypeError', async () => {
  const { privateKey } = await seededPair();
  await expectFailure(subtle.sign(name, raw.secretKey, message), 'TypeError', /CryptoKey/);
  await expectFailure(subtle.sign(name, privateKey, 'text'), 'TypeError', /TextEncoder/);
  await expectFailure(subtle.sign({ name, context: 'a' }, privateKey, message), 'TypeError');
});
