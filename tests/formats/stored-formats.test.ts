// What users have stored must open in every later release. Add fixtures; never change these.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { verifyDocument } from 'picnic-pq/document';
import { importKeySet, importPublicKey, importSecretKey } from 'picnic-pq/keys';
import { verifyCertificate, verifyRequest } from 'picnic-pq/x509';
import { utf8 } from '../support/helpers.ts';
import { keysOf } from './support/parties.ts';

const read = (name: string) => readFileSync(join(__dirname, 'fixtures', name));
const { secretKey, publicKey } = keysOf('leaf', 'picnic3-L1');
const leaf = { publicKey, subject: 'CN=Leaf,O=Example' };

test.each(['leaf.key', 'encrypted.key', 'leaf.jwk'])('%s opens', async (file) => {
  expect(await importSecretKey(read(file), { passphrase: 'correct horse' })).toEqual(secretKey);
});

test('a key set opens', () => {
  expect(importKeySet(read('keys.json'))).toEqual([publicKey, keysOf('next').publicKey]);
});

test('a public key, a request, certificates and signatures verify', async () => {
  const trusting = { trust: [read('root.crt')], at: new Date('2027-06-01') };
  const document = utf8('A document.\n');
  expect(importPublicKey(read('leaf.pub'))).toEqual(publicKey);
  expect(await verifyRequest(read('leaf.csr'))).toMatchObject(leaf);
  expect(await verifyCertificate(read('leaf.crt'), trusting)).toMatchObject([leaf, { ca: true }]);
  for (const file of ['bare.p7s', 'sha512.p7s']) {
    expect(await verifyDocument(document, read(file), { publicKey })).toMatchObject({ publicKey });
  }
  for (const file of ['certified.p7s', 'tied-to-certificate.p7s']) {
    expect(await verifyDocument(document, read(file), trusting)).toMatchObject(leaf);
  }
});
