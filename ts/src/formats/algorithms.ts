/** Picnic's object identifiers. We write Bouncy Castle's, and also read Open Quantum Safe's. */

import { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import { type ParameterSet, type ParameterSetName, parameterSets } from '../parameter-sets.ts';
import type { Prehash } from './hashes.ts';

const BOUNCY_CASTLE = '1.3.6.1.4.1.22554.2.6';
const OPEN_QUANTUM_SAFE = '1.3.6.1.4.1.311.89.2.1';

/** A Picnic signature over the data itself, which is the only kind that we make. */
export const PLAIN_SIGNATURE = `${BOUNCY_CASTLE}.2`;

/** Signatures over the data's bare 64-byte digest. */
export const PREHASH_SIGNATURES: ReadonlyMap<string, Prehash> = new Map([
  [`${PLAIN_SIGNATURE}.1`, 'SHA-512'],
  [`${PLAIN_SIGNATURE}.2`, 'SHAKE256'],
  [`${PLAIN_SIGNATURE}.3`, 'SHA3-512'],
]);

/** Each serves for both the keys and the signatures of one set. */
export const OPEN_QUANTUM_SAFE_SETS: ReadonlyMap<string, ParameterSetName> = new Map([
  [`${OPEN_QUANTUM_SAFE}.1`, 'picnic-L1-FS'],
  [`${OPEN_QUANTUM_SAFE}.4`, 'picnic-L1-UR'],
  [`${OPEN_QUANTUM_SAFE}.7`, 'picnic-L1-full'],
  [`${OPEN_QUANTUM_SAFE}.21`, 'picnic3-L1'],
  [`${OPEN_QUANTUM_SAFE}.24`, 'picnic3-L3'],
  [`${OPEN_QUANTUM_SAFE}.26`, 'picnic3-L5'],
]);

export function plainSignatureAlgorithm(): AlgorithmIdentifier {
  return new AlgorithmIdentifier({ algorithm: PLAIN_SIGNATURE });
}

export function keyAlgorithmOf({ id }: ParameterSet): AlgorithmIdentifier {
  return new AlgorithmIdentifier({ algorithm: `${BOUNCY_CASTLE}.1.${id}` });
}

/** Undefined for a key that is not Picnic's. */
export function setOfKeyAlgorithm(oid: string): ParameterSet | undefined {
  return Object.values(parameterSets).find(
    (set) => keyAlgorithmOf(set).algorithm === oid || set.name === OPEN_QUANTUM_SAFE_SETS.get(oid),
  );
}
