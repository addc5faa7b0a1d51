/** What a certificate and a request both state: a name and its key. */

import type { Name, SubjectPublicKeyInfo } from '@peculiar/asn1-x509';
import { setOfKeyAlgorithm } from '../formats/algorithms.ts';
import { toDer } from '../formats/der.ts';
import { fromPublicKeyInfo } from '../formats/public-key-info.ts';
import { formatName } from './names.ts';
import type { SubjectInfo } from './types.ts';

const OTHER_KEYS = new Map([
  ['1.2.840.113549.1.1.1', 'RSA'],
  ['1.2.840.10045.2.1', 'EC'],
  ['1.3.101.112', 'Ed25519'],
]);

export function describeSubject(name: Name, key: SubjectPublicKeyInfo): SubjectInfo {
  const { algorithm } = key.algorithm;
  const set = setOfKeyAlgorithm(algorithm);
  return {
    subject: formatName(name),
    keyAlgorithm: set?.name ?? OTHER_KEYS.get(algorithm) ?? algorithm,
    publicKey: set && fromPublicKeyInfo(key),
    publicKeyInfo: toDer(key),
  };
}
