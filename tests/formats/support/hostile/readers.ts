/** The genuine files that hostile ones are made from, and every way in which a file is read. */

import { keygen } from 'picnic-pq';
import {
  addTimestamp,
  readSignature,
  signDocument,
  verifyDocument,
  verifySigners,
} from 'picnic-pq/document';
import { identify, importPublicKey, importSecretKey } from 'picnic-pq/keys';
import {
  certificateToPem,
  createRequest,
  createSelfSigned,
  crlToPem,
  issueCertificate,
  readCertificates,
  readCrl,
  readRequest,
  verifyCertificate,
} from 'picnic-pq/x509';
import { bytes, CERTIFICATE, edited } from '../der.ts';
import { holderOf } from '../holders.ts';
import { times } from './parts.ts';

const empty = new Uint8Array();

/** The set that is slowest to verify for its size. */
const authority = keygen('picnic3-L5', { seed: new Uint8Array(32) });
const signer = keygen('picnic3-L5', { seed: new Uint8Array(32).fill(1) });
const publicKeys = [
  ...times(1023, (at) =>
    bytes(authority.publicKey)
      .fill(at % 256, 9, 10)
      .fill(at >> 8, 10, 11),
  ),
  signer.publicKey,
];

export async function genuineFiles() {
  const root = await createSelfSigned({
    subject: 'CN=R',
    secretKey: authority.secretKey,
    ca: true,
  });
  const request = await createRequest({ subject: 'CN=L', secretKey: signer.secretKey });
  const leaf = await issueCertificate(request, { issuer: root, secretKey: authority.secretKey });
  const { secretKey } = signer;
  const signature = await signDocument(empty, { secretKey, certificates: [leaf] });
  // As another tool's may be, it is not tied to one certificate of its key.
  const bare = await signDocument(empty, { secretKey });
  const unbound = edited(bare, [1, 0, 2], (content) => bytes(content, 'a000'));
  return {
    root,
    issuer: holderOf({ ...authority, certificate: root }),
    request,
    leaf,
    signature,
    unbound,
    small: edited(leaf, CERTIFICATE.signature, '03020000'),
  };
}

export type Genuine = Awaited<ReturnType<typeof genuineFiles>>;

export const READERS = {
  key: { identify, importPublicKey, importSecretKey: (file: Uint8Array) => importSecretKey(file) },
  request: { identify, readRequest },
  certificate: {
    identify,
    readCertificates,
    verifyCertificate: (file: Uint8Array, { root }: Genuine) =>
      verifyCertificate(file, { trust: [root] }),
    certificateToPem,
  },
  signature: {
    identify,
    readSignature,
    byKey: (file: Uint8Array) => verifyDocument(empty, file, { publicKey: signer.publicKey }),
    byRoot: (file: Uint8Array, { root }: Genuine) => verifyDocument(empty, file, { trust: [root] }),
    byManyKeys: (file: Uint8Array) => verifySigners(empty, file, { publicKeys }),
    eachByRoot: (file: Uint8Array, { root }: Genuine) =>
      verifySigners(empty, file, { trust: [root], allowClassical: true }),
  },
  stamped: {
    identify,
    readSignature,
    withStamp: (file: Uint8Array, { root }: Genuine) =>
      verifySigners(empty, file, { trust: [root], timestampTrust: [root] }),
  },
  reply: {
    identify,
    addTimestamp: (file: Uint8Array, { signature }: Genuine) =>
      addTimestamp(signature, async () => file),
  },
  list: {
    identify,
    readCrl,
    asList: (file: Uint8Array, { root, leaf }: Genuine) =>
      verifyCertificate(leaf, { trust: [root], crls: [file] }),
    crlToPem,
  },
};
