/** Keys and certificates as other software makes them, built without the package's writer. */

import { constants, generateKeyPairSync, sign as signClassically } from 'node:crypto';
import { type KeyPair, sign } from 'picnic-pq';
import { exportPublicKey } from 'picnic-pq/keys';
import { inDays } from './days.ts';
import {
  BIT_STRING,
  CERTIFICATE,
  extension,
  integer,
  nameOf,
  oid,
  sequence,
  time,
  tlv,
  valueAt,
} from './der.ts';

const HASHES = {
  sha1: '1.3.14.3.2.26',
  sha256: '2.16.840.1.101.3.4.2.1',
  sha384: '2.16.840.1.101.3.4.2.2',
  sha512: '2.16.840.1.101.3.4.2.3',
};

export type HashName = keyof typeof HASHES;

export const hashAlgorithm = (name: HashName) => sequence(oid(HASHES[name]));

export interface SigningKey {
  readonly publicKeyInfo: Uint8Array;
  /** The identifier of its signatures. */
  readonly algorithm: Uint8Array;
  /** The digest that goes with it in CMS. */
  readonly hash: HashName;
  sign(data: Uint8Array): Uint8Array;
}

/** A key with its certificate. */
export interface Holder {
  readonly key: SigningKey;
  readonly certificate: Uint8Array;
}

const PKCS1 = '1.2.840.113549.1.1';
const PSS = sequence(
  oid(`${PKCS1}.10`),
  sequence(
    tlv(0xa0, hashAlgorithm('sha256')),
    tlv(0xa1, sequence(oid(`${PKCS1}.8`), hashAlgorithm('sha256'))),
    tlv(0xa2, integer(32)),
  ),
);

const rsa = (modulusLength: number, hash: HashName, algorithm: Uint8Array) => ({
  generate: () => generateKeyPairSync('rsa', { modulusLength }),
  hash,
  algorithm,
});
const ecdsa = (namedCurve: string, hash: HashName, arc: number) => ({
  generate: () => generateKeyPairSync('ec', { namedCurve }),
  hash,
  algorithm: sequence(oid(`1.2.840.10045.4.3.${arc}`)),
});

const SCHEMES = {
  RSA: rsa(2048, 'sha256', sequence(oid(`${PKCS1}.11`), '0500')),
  'RSA-PSS': rsa(2048, 'sha256', PSS),
  'P-256': ecdsa('P-256', 'sha256', 2),
  'P-384': ecdsa('P-384', 'sha384', 3),
  'P-521': ecdsa('P-521', 'sha512', 4),
  Ed25519: {
    generate: () => generateKeyPairSync('ed25519'),
    hash: 'sha512' as const,
    algorithm: sequence(oid('1.3.101.112')),
  },
  'RSA with SHA-1': rsa(2048, 'sha1', sequence(oid(`${PKCS1}.5`), '0500')),
  'RSA of 1,024 bits': rsa(1024, 'sha256', sequence(oid(`${PKCS1}.11`), '0500')),
};

export const SOUND_SCHEMES = ['RSA', 'RSA-PSS', 'P-256', 'P-384', 'P-521', 'Ed25519'] as const;
export const WEAK_SCHEMES = ['RSA with SHA-1', 'RSA of 1,024 bits'] as const;

export function classicalKey(scheme: keyof typeof SCHEMES = 'P-256'): SigningKey {
  const { generate, hash, algorithm } = SCHEMES[scheme];
  const { publicKey, privateKey } = generate();
  const padding = scheme === 'RSA-PSS' && {
    padding: constants.RSA_PKCS1_PSS_PADDING,
    saltLength: 32,
  };
  return {
    publicKeyInfo: new Uint8Array(publicKey.export({ type: 'spki', format: 'der' })),
    algorithm,
    hash,
    sign: (data) =>
      signClassically(scheme === 'Ed25519' ? null : hash, data, { key: privateKey, ...padding }),
  };
}

export const picnicKey = (keys: KeyPair): SigningKey => ({
  publicKeyInfo: exportPublicKey(keys.publicKey, 'der'),
  algorithm: sequence(oid('1.3.6.1.4.1.22554.2.6.2')),
  hash: 'sha512',
  sign: (data) => sign(data, keys.secretKey),
});

export const holderOf = (party: KeyPair & { certificate: Uint8Array }): Holder => ({
  key: picnicKey(party),
  certificate: party.certificate,
});

/** The outline that certificates and CRLs share. */
export const signedBy = (key: SigningKey, toBeSigned: Uint8Array) =>
  sequence(toBeSigned, key.algorithm, tlv(BIT_STRING, '00', key.sign(toBeSigned)));

export const AS_CA = extension('2.5.29.19', '30030101ff', { critical: true });

let lastSerial = 0;

/** A certificate for `CN=name`, which is self-signed if there is no issuer. */
export function certify(
  name: string,
  key: SigningKey,
  issuer?: Holder,
  {
    extensions = [] as Uint8Array[],
    serial = integer(++lastSerial),
    notBefore = inDays(-1000),
    notAfter = inDays(1000),
  } = {},
): Holder {
  const issuerKey = issuer?.key ?? key;
  const toBeSigned = sequence(
    'a003020102',
    serial,
    issuerKey.algorithm,
    issuer ? valueAt(issuer.certificate, CERTIFICATE.subject) : nameOf(name),
    sequence(time(notBefore), time(notAfter)),
    nameOf(name),
    key.publicKeyInfo,
    extensions.length > 0 ? tlv(0xa3, sequence(...extensions)) : '',
  );
  return { key, certificate: signedBy(issuerKey, toBeSigned) };
}

export const certifyCa = (name: string, key: SigningKey, issuer?: Holder, terms = {}) =>
  certify(name, key, issuer, { extensions: [AS_CA], ...terms });
