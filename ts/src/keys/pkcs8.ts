/** A Picnic secret key as a PKCS#8 PrivateKeyInfo. */

import { PrivateKey, PrivateKeyInfo } from '@peculiar/asn1-pkcs8';
import { OctetString } from '@peculiar/asn1-schema';
import { copy, type FreshBytes } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { invalidKey } from '../errors.ts';
import { keyAlgorithmOf, OPEN_QUANTUM_SAFE_SETS } from '../formats/algorithms.ts';
import { equalBytes, fromDer, toDer } from '../formats/der.ts';
import { invalidFormat } from '../formats/failures.ts';
import { checkLabel, setOfAlgorithm } from '../formats/public-key-info.ts';
import type { ParameterSet } from '../parameter-sets.ts';
import { getPublicKey } from '../picnic.ts';

export function encodePkcs8({ scheme, bytes }: Key): FreshBytes {
  // The key ends the encoding. It is put in afterwards, so that the library never copies it.
  const der = toDer(
    new PrivateKeyInfo({
      privateKeyAlgorithm: keyAlgorithmOf(scheme.set),
      privateKey: new PrivateKey(toDer(new OctetString(bytes.length))),
    }),
  );
  der.set(bytes, der.length - bytes.length);
  return der;
}

export function decodePkcs8(der: Uint8Array): FreshBytes {
  const { version, privateKeyAlgorithm, privateKey } = fromDer(der, PrivateKeyInfo, 'a secret key');
  let contents = new Uint8Array();
  try {
    const set = setOfAlgorithm(privateKeyAlgorithm);
    if (version !== 0) {
      throw invalidFormat('The secret key is not of PKCS#8 version 0.');
    }
    contents = new Uint8Array(fromDer(privateKey.buffer, OctetString, 'a Picnic key').buffer);
    if (!OPEN_QUANTUM_SAFE_SETS.has(privateKeyAlgorithm.algorithm)) {
      return checkedSecretKey(contents, set);
    }
    const length = set.lengths.secretKey;
    return checkedSecretKey(contents.subarray(0, length), set, contents.subarray(length));
  } finally {
    contents.fill(0);
    new Uint8Array(privateKey.buffer).fill(0);
  }
}

/** A copy of a key that fits its label and the public key stored with it, and can sign. */
export function checkedSecretKey(
  bytes: Uint8Array,
  label: ParameterSet,
  storedPublicKey?: Uint8Array,
): FreshBytes {
  checkLabel(toKey(bytes, 'secretKey'), label);
  const publicKey = getPublicKey(bytes);
  if (storedPublicKey && !equalBytes(publicKey, storedPublicKey)) {
    throw invalidKey('The secret key is stored with the public key of another, so it is damaged.');
  }
  return copy(bytes);
}
