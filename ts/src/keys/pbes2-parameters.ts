/** The parameters of PBES2 (RFC 8018): PBKDF2, then AES in CBC mode. */

import { AsnPropTypes, OctetString } from '@peculiar/asn1-schema';
import { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import type { FreshBytes } from '../arguments/bytes.ts';
import { parametersOf, toDer } from '../formats/der.ts';
import { invalidFormat, unsupportedAlgorithm } from '../formats/failures.ts';
import { MAX_ITERATIONS } from '../formats/passphrase.ts';
import { declareSequence } from '../formats/schema.ts';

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

class Pbes2Parameters {
  derivation = new AlgorithmIdentifier();
  cipher = new AlgorithmIdentifier();
}
declareSequence(Pbes2Parameters, {
  derivation: { type: AlgorithmIdentifier },
  cipher: { type: AlgorithmIdentifier },
});

class Pbkdf2Parameters {
  salt = new ArrayBuffer(0);
  /** The library reads a large integer as a string. */
  iterations: number | string = 0;
  keyLength?: number;
  hmac?: AlgorithmIdentifier;
}
declareSequence(Pbkdf2Parameters, {
  salt: { type: AsnPropTypes.OctetString },
  iterations: { type: AsnPropTypes.Integer },
  keyLength: { type: AsnPropTypes.Integer, optional: true },
  hmac: { type: AlgorithmIdentifier, optional: true },
});

export function describePbes2({ salt, iterations, hash, keyBits, iv }: Pbes2): AlgorithmIdentifier {
  const hmac = new AlgorithmIdentifier({ algorithm: HMACS[hash], parameters: null });
  const pbkdf2 = Object.assign(new Pbkdf2Parameters(), { salt: salt.buffer, iterations, hmac });
  const parameters = Object.assign(new Pbes2Parameters(), {
    derivation: identifier(PBKDF2, pbkdf2),
    cipher: identifier(AES_CBC[keyBits], new OctetString(iv)),
  });
  return identifier(PBES2, parameters);
}

export function readPbes2(scheme: AlgorithmIdentifier): Pbes2 {
  nameOf(scheme, { PBES2 });
  const { derivation, cipher } = parametersOf(scheme, Pbes2Parameters);
  nameOf(derivation, { PBKDF2 });
  const { salt, hmac, ...pbkdf2 } = parametersOf(derivation, Pbkdf2Parameters);
  const keyBits = Number(nameOf(cipher, AES_CBC)) as Pbes2['keyBits'];
  const iv = new Uint8Array(parametersOf(cipher, OctetString).buffer);
  const iterations = Number(pbkdf2.iterations);
  if (!(iterations >= 1 && iterations <= MAX_ITERATIONS)) {
    throw invalidFormat(`The key's iteration count is not between 1 and ${MAX_ITERATIONS}.`);
  }
  if (iv.length !== IV_BYTES) {
    throw invalidFormat('The encrypted key has an IV of the wrong length, so it is damaged.');
  }
  const hash = hmac ? nameOf(hmac, HMACS) : 'SHA-1';
  return { salt: new Uint8Array(salt), iterations, hash, keyBits, iv };
}

function identifier(algorithm: string, parameters: object): AlgorithmIdentifier {
  return new AlgorithmIdentifier({ algorithm, parameters: toDer(parameters).buffer });
}

function nameOf<Name extends string>(
  { algorithm }: AlgorithmIdentifier,
  known: Record<Name, string>,
): Name {
  const name = (Object.keys(known) as Name[]).find((each) => known[each] === algorithm);
  if (!name) {
    throw unsupportedAlgorithm(
      `The key is encrypted with ${algorithm}. Only PBES2 with PBKDF2 and AES-CBC is supported.`,
    );
  }
  return name;
}
