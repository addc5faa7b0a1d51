/** An EncryptedPrivateKeyInfo (RFC 5958) under PBES2 (RFC 8018): PBKDF2, then AES in CBC mode. */

import { copy, type FreshBytes, join } from '../../arguments/bytes.ts';
import { type Algorithm, parametersOf, readAlgorithm, writeAlgorithm } from '../algorithms.ts';
import { newSource, readValue, type Value } from '../der/reader.ts';
import { INTEGER, NULL, SEQUENCE } from '../der/tags.ts';
import { readCount, readOctets } from '../der/values.ts';
import { count, octets, sequence, tagged } from '../der/writer.ts';
import { invalidFormat, unsupportedAlgorithm } from '../refusals.ts';
import { MAX_ITERATIONS } from './passphrase.ts';

const PBES2 = '1.2.840.113549.1.5.13';
const PBKDF2 = '1.2.840.113549.1.5.12';

const HMACS = {
  'SHA-1': '1.2.840.113549.2.7',
  'SHA-256': '1.2.840.113549.2.9',
  'SHA-384': '1.2.840.113549.2.10',
  'SHA-512': '1.2.840.113549.2.11',
};

const AES_CBC = {
  128: '2.16.840.1.101.3.4.1.2',
  192: '2.16.840.1.101.3.4.1.22',
  256: '2.16.840.1.101.3.4.1.42',
};

export const IV_BYTES = 16;

export interface Pbes2 {
  readonly salt: FreshBytes;
  readonly iterations: number;
  readonly hash: keyof typeof HMACS;
  readonly keyBits: keyof typeof AES_CBC;
  readonly iv: FreshBytes;
}

export interface EncryptedKey {
  readonly scheme: Pbes2;
  readonly ciphertext: FreshBytes;
}

export function encodeEncryptedKey({ scheme, ciphertext }: EncryptedKey): FreshBytes {
  const { salt, iterations, hash, keyBits, iv } = scheme;
  const hmac = writeAlgorithm(HMACS[hash], tagged(NULL));
  const parameters = sequence(
    writeAlgorithm(PBKDF2, sequence(octets(salt), count(iterations), hmac)),
    writeAlgorithm(AES_CBC[keyBits], octets(iv)),
  );
  return join(sequence(writeAlgorithm(PBES2, parameters), octets(ciphertext)));
}

export function decodeEncryptedKey(der: Uint8Array): EncryptedKey {
  const value = readValue(der, newSource('a secret key', 'BER'));
  return value.fields(SEQUENCE, (fields) => ({
    scheme: readPbes2(readAlgorithm(fields.take())),
    ciphertext: copy(readOctets(fields.take())),
  }));
}

/** RFC 8018, appendix A.4. */
function readPbes2(scheme: Algorithm): Pbes2 {
  nameOf(scheme, { PBES2 });
  return parametersOf(scheme).fields(SEQUENCE, (fields) => {
    const derivation = readAlgorithm(fields.take());
    nameOf(derivation, { PBKDF2 });
    const cipher = readAlgorithm(fields.take());
    const keyBits = Number(nameOf(cipher, AES_CBC)) as Pbes2['keyBits'];
    const iv = copy(readOctets(parametersOf(cipher)));
    if (iv.length !== IV_BYTES) {
      throw invalidFormat('The encrypted key has an IV of the wrong length, so it is damaged.');
    }
    return { ...readPbkdf2(parametersOf(derivation), keyBits), keyBits, iv };
  });
}

/** RFC 8018, appendix A.2. */
function readPbkdf2(value: Value, keyBits: number): Omit<Pbes2, 'keyBits' | 'iv'> {
  return value.fields(SEQUENCE, (fields) => {
    const salt = copy(readOctets(fields.take()));
    const iterations = readCount(fields.take());
    if (iterations < 1 || iterations > MAX_ITERATIONS) {
      throw invalidFormat(`The key's iteration count is not between 1 and ${MAX_ITERATIONS}.`);
    }
    const keyLength = fields.optional(INTEGER);
    if (keyLength && 8 * readCount(keyLength) !== keyBits) {
      throw value.damaged('its key length is not that of its cipher');
    }
    const hmac = fields.optional();
    return { salt, iterations, hash: hmac ? nameOf(readAlgorithm(hmac), HMACS) : 'SHA-1' };
  });
}

function nameOf<Name extends string>({ oid }: Algorithm, known: Record<Name, string>): Name {
  const name = (Object.keys(known) as Name[]).find((each) => known[each] === oid);
  if (!name) {
    throw unsupportedAlgorithm(
      `The key is encrypted with ${oid}. Only PBES2 with PBKDF2 and AES-CBC is supported.`,
    );
  }
  return name;
}
