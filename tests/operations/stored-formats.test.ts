// What users have stored must open in every later release. Add fixtures; never change these.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprint, keygen, verify } from 'picnic-pq';
import { hex, utf8 } from '../support/helpers.ts';

const read = (name: string) => readFileSync(join(__dirname, 'fixtures', name));
const fromHex = (text: string) => Buffer.from(text, 'hex');

const stored = JSON.parse(read('stored-formats.json').toString());

test.each(stored.keys)('a stored seed gives the same $set keys', (expected) => {
  const { secretKey, publicKey } = keygen(expected.set, { seed: fromHex(stored.seed) });
  expect(hex(secretKey)).toBe(expected.secretKey);
  expect(fingerprint(publicKey)).toBe(expected.fingerprint);
});

test('a stored signature with a context verifies', () => {
  const { file, message, context, publicKey } = stored.signature;
  const options = { context: utf8(context) };
  expect(verify(read(file), utf8(message), fromHex(publicKey), options)).toBe(true);
});
