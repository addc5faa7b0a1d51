/** The costliest files that we know how to make, at and beyond each limit. A benchmark times them. */

import { keygen } from 'picnic-pq';
import { readSignature, signDocument, verifyDocument } from 'picnic-pq/document';
import { identify, importPublicKey, importSecretKey } from 'picnic-pq/keys';
import {
  certificateToPem,
  createRequest,
  createSelfSigned,
  issueCertificate,
  readCertificates,
  readRequest,
  verifyCertificate,
} from 'picnic-pq/x509';
import {
  appending,
  bytes,
  CERTIFICATE,
  commonName,
  edited,
  indefinite,
  nameOf,
  OCTET_STRING,
  OID,
  pemOf,
  repeated,
  SEQUENCE,
  SIGNATURE,
  tlv,
  UTF8,
  valueAt,
} from './der.ts';

const MIB = 2 ** 20;
/** Just within the limit on a file. */
const FULL = 16 * MIB - 2 ** 17;
const empty = new Uint8Array();

/** The set that is slowest to verify for its size. */
const authority = keygen('picnic3-L5', { seed: new Uint8Array(32) });
const signer = keygen('picnic3-L5', { seed: new Uint8Array(32).fill(1) });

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
    request,
    leaf,
    signature,
    unbound,
    small: edited(leaf, CERTIFICATE.signature, '03020000'),
  };
}

export type Genuine = Awaited<ReturnType<typeof genuineFiles>>;

/** Every way in which a file of each kind is read. */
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
  },
};

export interface Hostile {
  readonly name: string;
  readonly kind: keyof typeof READERS;
  make(genuine: Genuine): Uint8Array | string;
  /** What the first reader after `identify` says, if it refuses the file. */
  readonly refusal?: RegExp;
}

const bundle = (der: Uint8Array, count: number) => pemOf('CERTIFICATE', der).repeat(count);
const withNames = (der: Uint8Array, name: Uint8Array) =>
  edited(edited(der, CERTIFICATE.subject, name), CERTIFICATE.issuer, name);
const withExtension = (der: Uint8Array, id: string, value: Uint8Array) =>
  edited(
    der,
    CERTIFICATE.extensions,
    appending(tlv(SEQUENCE, tlv(OID, id), '0101ff', tlv(OCTET_STRING, value))),
  );
const carrying = (signature: Uint8Array, ...certificates: Uint8Array[]) =>
  edited(signature, SIGNATURE.certificates, tlv(0xa0, ...certificates));
const manyParts = (count: number) => tlv(SEQUENCE, repeated(commonName(tlv(UTF8, '41')), count));
const times = <Item>(count: number, make: (at: number) => Item) =>
  Array.from({ length: count }, (_, at) => make(at));
/** The same certificate, for another key. */
const rekeyed = (der: Uint8Array, at: number) =>
  edited(der, CERTIFICATE.key, (key) =>
    bytes(key)
      .fill(at % 256, 25, 26)
      .fill(at >> 8, 26, 27),
  );
const armoured = (body: string) =>
  `-----BEGIN PUBLIC KEY-----\n${body}\n-----END PUBLIC KEY-----\n`;

const CERTIFICATES: Omit<Hostile, 'kind'>[] = [
  { name: '280 small certificates', make: ({ small }) => bundle(small, 280) },
  { name: '1,024 of those', make: ({ small }) => bundle(small, 1024), refusal: /limit of values/ },
  {
    name: '2,000 of those',
    make: ({ small }) => bundle(small, 2000),
    refusal: /1024 PEM blocks/,
  },
  { name: '200 whole certificates', make: ({ leaf }) => bundle(leaf, 200) },
  {
    name: 'a certificate of 15 MiB',
    make: ({ leaf }) => edited(leaf, CERTIFICATE.signature, tlv(3, new Uint8Array(15 * MIB))),
  },
  {
    name: 'a name of 24,000 empty parts',
    make: ({ small }) => withNames(small, tlv(SEQUENCE, repeated('3100', 24_000))),
    refusal: /limit of values/,
  },
  {
    name: '100 certificates with names of 2,000 parts',
    make: ({ small }) => bundle(withNames(small, manyParts(2000)), 100),
    refusal: /1024 parts/,
  },
  {
    name: 'the same with 1,024 parts',
    make: ({ small }) => bundle(withNames(small, manyParts(1024)), 100),
    refusal: /limit of/,
  },
  {
    name: 'one with names of 1,024 parts',
    make: ({ small }) => bundle(withNames(small, manyParts(1024)), 1),
  },
  {
    name: '9 with names of control characters',
    make: ({ small }) => bundle(withNames(small, nameOf('\x01,'.repeat(2048))), 9),
  },
  {
    name: '100 of those',
    make: ({ small }) => bundle(withNames(small, nameOf('\x01,'.repeat(2048))), 100),
    refusal: /limit of names/,
  },
  {
    name: '9 with names that expand when compared',
    make: ({ small }) => bundle(withNames(small, nameOf('\ufdfa'.repeat(1365))), 9),
  },
  {
    name: "280 keys under the root's name",
    make: ({ small }) =>
      times(280, (at) => bundle(rekeyed(withNames(small, nameOf('R')), at), 1)).join(''),
  },
  {
    name: 'millions of purposes',
    make: ({ small }) =>
      withExtension(small, '551d25', tlv(SEQUENCE, repeated('06012a', FULL / 3))),
    refusal: /limit of values/,
  },
  {
    name: 'purposes of the longest arcs',
    make: ({ small }) =>
      withExtension(
        small,
        '551d25',
        tlv(SEQUENCE, repeated(tlv(OID, repeated('ff', 127), '01'), 550)),
      ),
  },
  {
    name: '12,000 alternative names',
    make: ({ small }) => withExtension(small, '551d11', tlv(SEQUENCE, repeated('820161', 12_000))),
  },
  {
    name: 'a serial number of a megabyte',
    make: ({ small }) => edited(small, CERTIFICATE.serialNumber, tlv(2, repeated('01', MIB))),
    refusal: /128 bytes for a number/,
  },
];

const SIGNATURES: Omit<Hostile, 'kind'>[] = [
  {
    name: 'a certificate with a name of 4 MiB',
    make: ({ signature, leaf }) =>
      carrying(signature, edited(leaf, CERTIFICATE.subject, nameOf('a'.repeat(4 * MIB)))),
    refusal: /4096 characters/,
  },
  {
    name: 'the same with 15 MiB of ", "',
    make: ({ signature, leaf }) =>
      carrying(signature, edited(leaf, CERTIFICATE.subject, nameOf(', '.repeat(7.5 * MIB)))),
    refusal: /4096 characters/,
  },
  {
    name: "32 keys under the signer's label",
    make: ({ signature, small }) => carrying(signature, ...times(32, (at) => rekeyed(small, at))),
  },
  {
    name: "32 forgeries of the signer's certificate",
    make: ({ unbound, leaf }) =>
      carrying(unbound, ...times(32, (at) => bytes(leaf).fill(at, 9000, 9002))),
  },
  {
    name: 'millions of certificates',
    make: ({ signature }) => carrying(signature, repeated('3000', FULL / 2)),
    refusal: /limit of values/,
  },
  {
    name: '4,400 unsigned attributes',
    make: ({ signature }) =>
      edited(signature, SIGNATURE.signer, appending(tlv(0xa1, repeated('300506012a3100', 4400)))),
  },
  {
    name: 'a signature value in 12,000 pieces',
    make: ({ signature }) =>
      edited(signature, SIGNATURE.signature, tlv(0x24, repeated('040100', 12_000))),
  },
  {
    name: 'millions of values of indefinite length',
    make: ({ signature }) =>
      indefinite(SEQUENCE, valueAt(signature, [0]), repeated('30800000', FULL / 4)),
    refusal: /limit of values/,
  },
  { name: 'deep nesting', make: () => repeated('3080', FULL / 2), refusal: /100 levels/ },
];

const KEYS: Omit<Hostile, 'kind'>[] = [
  {
    name: 'base64 between spaces',
    make: () => armoured('A '.repeat(FULL / 2)),
    refusal: /damaged/,
  },
  {
    name: 'base64 between escapes',
    make: () => armoured('A\\n'.repeat(FULL / 3)),
    refusal: /limit of values/,
  },
  {
    name: 'boundaries on one line',
    make: () => '#-----BEGIN A-----'.repeat(FULL / 18),
    refusal: /1024 PEM/,
  },
  { name: '12,000 escapes', make: () => armoured('A\\n'.repeat(12_000)), refusal: /damaged/ },
  {
    name: '12,000 digits of base64url',
    make: () => `MA${'_-'.repeat(6000)}`,
    refusal: /neither DER nor PEM/,
  },
  { name: 'only dashes', make: () => '-'.repeat(FULL), refusal: /neither DER nor PEM/ },
  { name: 'only spaces', make: () => ' '.repeat(FULL), refusal: /neither DER nor PEM/ },
  {
    name: 'hex between colons',
    make: () => '30:'.repeat(FULL / 3),
    refusal: /limit of values/,
  },
  { name: 'bare base64url', make: () => 'MA_-'.repeat(FULL / 4), refusal: /limit of values/ },
  {
    name: 'no text at all',
    make: () => repeated('ff80c3', FULL / 3),
    refusal: /neither DER nor PEM/,
  },
  {
    name: 'JSON of millions of objects',
    make: () => `{"a":[${'{},'.repeat(FULL / 3)}0]}`,
    refusal: /limit of values/,
  },
  {
    name: 'JSON of 6,500 members',
    make: () => `{${times(6500, (at) => `"k${at}":0`).join()}}`,
    refusal: /kty/,
  },
  {
    name: 'a JWK of 16 MiB',
    make: () => `{"kty":"AKP","alg":"picnic3-L1","pub":"${'_-'.repeat(FULL / 2)}"}`,
    refusal: /too long/,
  },
  { name: 'a byte too many', make: () => new Uint8Array(16 * MIB + 1), refusal: /16 MiB/ },
];

export const HOSTILE_FILES: Hostile[] = [
  ...CERTIFICATES.map((file) => ({ ...file, kind: 'certificate' as const })),
  ...SIGNATURES.map((file) => ({ ...file, kind: 'signature' as const })),
  ...KEYS.map((file) => ({ ...file, kind: 'key' as const })),
  {
    name: 'a request with 4,400 attributes',
    kind: 'request',
    make: ({ request }) => edited(request, [0, 3], tlv(0xa0, repeated('300506012a3100', 4400))),
  },
];
