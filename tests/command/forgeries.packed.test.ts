// A raw signature without a context is over bare bytes, as those inside other formats are.
import { sign } from 'picnic-pq';
import { signDocument } from 'picnic-pq/document';
import { createCrl, createRequest, createSelfSigned } from 'picnic-pq/x509';
import { party } from '../formats/support/parties.ts';
import { sampleBytes } from '../support/helpers.ts';
import { Folder, failure } from './support/folder.ts';

const folder = new Folder();

beforeAll(() => {
  folder.certify('alice');
});

/** The bytes that a key is asked to sign when it makes something. */
async function signedBy(make): Promise<Uint8Array> {
  const { certificate, publicKey, secretKey } = await party('Root', undefined, { ca: true });
  let signed: Uint8Array;
  const signer = {
    publicKey,
    async sign(bytes) {
      signed = bytes.slice();
      return sign(bytes, secretKey);
    },
  };
  await make(signer, certificate);
  return signed;
}

test.each<[string, () => Promise<Uint8Array> | string]>([
  ['a certificate', () => signedBy((signer) => createSelfSigned({ subject: 'CN=A', signer }))],
  ['a CSR', () => signedBy((signer) => createRequest({ subject: 'CN=A', signer }))],
  ['a CRL', () => signedBy((signer, issuer) => createCrl({ issuer, signer }))],
  [
    'the signature of a document',
    () => signedBy((signer) => signDocument(new Uint8Array(), { signer })),
  ],
  ["a TLS peer's proof", () => `${' '.repeat(64)}TLS 1.3, server CertificateVerify\0`],
])('sign --raw makes %s only with a context', async (role, message) => {
  folder.write('bait', await message());
  const signing = 'sign bait --key alice.key --raw --out -';
  expect(folder.run(signing)).toEqual(failure(2, `passed off as ${role}`));
  folder.succeed(`${signing} --context files`);
});

test.each<[string, () => Uint8Array | string]>([
  ['a whole certificate', () => folder.readDer('alice.crt')],
  ['a public key', () => folder.readDer('alice.pub')],
  ['text that starts with a digit', () => '0 errors, 1 warning'],
  [
    'noise that starts as a SET does',
    () => Buffer.concat([Buffer.of(0x31), sampleBytes('noise', 99)]),
  ],
])('sign --raw still signs %s', (_, message) => {
  folder.write('plain', message());
  folder.succeed('sign plain --key alice.key --raw --out -');
});
