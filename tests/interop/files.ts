import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  addCrls,
  addTimestamp,
  answerTimestampRequest,
  attachDocument,
  signDocument,
} from 'picnic-pq/document';
import { exportPublicKey, exportSecretKey } from 'picnic-pq/keys';
import { certificateToPem, createCrl, createRequest, crlToPem, requestToPem } from 'picnic-pq/x509';
import { classicalKey } from '../formats/support/holders.ts';
import { keysOf, type Party, party } from '../formats/support/parties.ts';
import { answering, certifyTsa } from '../formats/support/timestamps.ts';
import { COSIGNER_KINDS, newCosigner } from '../jws/support.ts';
import { utf8 } from '../support/helpers.ts';

/** Check.java has it too. */
const PASSPHRASE = 'correct horse';
/** Only this set gets the files whose layout no set changes. */
export const FULL_SET = 'picnic3-L1';

const document = utf8('A document.\n');

/** Writes one file of each kind that we make, and returns their folder. */
export async function writeOurFiles(
  reader: string,
  set: string,
  authority = answering(certifyTsa(classicalKey())),
): Promise<string> {
  const root = await party('Root', undefined, { ...termsFor('Root', set), ca: true });
  const leaf = await party('Leaf', root, termsFor('Leaf', set));
  const { secretKey, publicKey } = leaf;
  const certified = await signDocument(document, { secretKey, certificates: [leaf.certificate] });

  const files = {
    'leaf.pub': exportPublicKey(publicKey, 'pem'),
    'leaf.key': await exportSecretKey(secretKey, 'pem'),
    'root.crt': certificateToPem(root.certificate),
    'leaf.crt': certificateToPem(leaf.certificate),
    'leaf.csr': requestToPem(await createRequest({ subject: 'CN=Leaf,O=Example', secretKey })),
    'document.txt': document,
    'changed.txt': 'Another document.\n',
    'bare.p7s': await signDocument(document, { secretKey }),
    'sha512.p7s': await signDocument(document, { secretKey, digest: 'sha512' }),
    'certified.p7s': certified,
    ...(set === FULL_SET && {
      'encrypted.key': await exportSecretKey(secretKey, 'pem', { passphrase: PASSPHRASE }),
      'stamped.p7s': await addTimestamp(certified, authority),
      ...(await filesOfSecondSigner(root, certified)),
      ...(await hybridFiles(secretKey)),
      ...(await archivedFiles(root, certified)),
    }),
  };
  const folder = resolve('build/interop', reader, set);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) {
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

function termsFor(name: string, set: string) {
  return { keys: keysOf(name, set), subject: `CN=${name},O=Example` };
}

/** One who signs too, and is then revoked. */
async function filesOfSecondSigner(root: Party, addTo: Uint8Array) {
  const { secretKey, certificate } = await party('Second', root, {
    ...termsFor('Second', FULL_SET),
    altNames: { dns: ['example.com'], ip: ['192.0.2.1', '2001:db8::1'], email: ['a@example.com'] },
    extendedKeyUsages: ['codeSigning', 'emailProtection'],
  });
  const revoked = [{ certificate, reason: 'keyCompromise' }];
  const list = await createCrl({ issuer: root.certificate, secretKey: root.secretKey, revoked });
  const signing = { secretKey, certificates: [certificate], digest: 'sha512', addTo };
  return {
    'root.key': await exportSecretKey(root.secretKey, 'pem'),
    'second.key': await exportSecretKey(secretKey, 'pem'),
    'second.crt': certificateToPem(certificate),
    'two-signers.p7s': await signDocument(document, signing),
    'root.crl': crlToPem(list),
  };
}

async function hybridFiles(secretKey: Uint8Array) {
  const files = {};
  for (const kind of COSIGNER_KINDS) {
    const cosigner = await newCosigner(kind);
    files[`${kind}.der`] = Buffer.from(await crypto.subtle.exportKey('spki', cosigner.publicKey));
    files[`${kind}.p7s`] = await signDocument(document, {
      secretKey,
      cosigner,
      description: 'Zoë',
    });
  }
  return files;
}

/** Attached, with a stamp by our own authority and a CRL. */
async function archivedFiles(root: Party, signature: Uint8Array) {
  const { secretKey, certificate } = await party('Clock', root, {
    extendedKeyUsages: ['timeStamping'],
  });
  const terms = { secretKey, certificates: [certificate], policy: '2.25.1' };
  const stamped = await addTimestamp(signature, (request) =>
    answerTimestampRequest(request, terms),
  );
  const crl = await createCrl({ issuer: root.certificate, secretKey: root.secretKey });
  const file = await attachDocument(document, await addCrls(stamped, [crl]));
  return { 'archived.p7m': Buffer.from(await file.arrayBuffer()) };
}
