import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { keygen } from 'picnic-pq';
import { signDocument } from 'picnic-pq/document';
import { exportPublicKey, exportSecretKey } from 'picnic-pq/keys';
import {
  certificateToPem,
  createRequest,
  createSelfSigned,
  issueCertificate,
  requestToPem,
} from 'picnic-pq/x509';
import { sampleBytes, utf8 } from '../support/helpers.ts';

/** Check.java has it too. */
const PASSPHRASE = 'correct horse';

/** Writes one file of each kind that we make, and returns their folder. */
export async function writeOurFiles(
  reader: string,
  set: string,
  { encrypted = false } = {},
): Promise<string> {
  const root = keygen(set, { seed: sampleBytes('root', 32) });
  const { secretKey, publicKey } = keygen(set, { seed: sampleBytes('leaf', 32) });
  const issuer = await createSelfSigned({
    subject: 'CN=Root,O=Example',
    secretKey: root.secretKey,
    ca: true,
  });
  const request = await createRequest({ subject: 'CN=Leaf,O=Example', secretKey });
  const leaf = await issueCertificate(request, { issuer, secretKey: root.secretKey });
  const document = utf8('A document.\n');

  const files = {
    'leaf.pub': exportPublicKey(publicKey, 'pem'),
    'leaf.key': await exportSecretKey(secretKey, 'pem'),
    ...(encrypted && {
      'encrypted.key': await exportSecretKey(secretKey, 'pem', { passphrase: PASSPHRASE }),
    }),
    'root.crt': certificateToPem(issuer),
    'leaf.crt': certificateToPem(leaf),
    'leaf.csr': requestToPem(request),
    'document.txt': document,
    'changed.txt': 'Another document.\n',
    'bare.p7s': await signDocument(document, { secretKey }),
    'sha512.p7s': await signDocument(document, { secretKey, digest: 'sha512' }),
    'certified.p7s': await signDocument(document, { secretKey, certificates: [leaf] }),
  };
  const folder = resolve('build/interop', reader, set);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}
