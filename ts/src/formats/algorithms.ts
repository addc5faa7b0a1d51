/** Algorithm identifiers. For Picnic we write Bouncy Castle's, and also read Open Quantum Safe's. */

import { type ParameterSet, type ParameterSetName, parameterSets } from '../parameter-sets.ts';
import { equalBytes } from './bytes.ts';
import type { Value } from './der/reader.ts';
import { NULL, SEQUENCE } from './der/tags.ts';
import { readOid } from './der/values.ts';
import { checkWellFormed } from './der/well-formed.ts';
import { oid, type Pieces, sequence } from './der/writer.ts';
import { invalidFormat } from './refusals.ts';

const BOUNCY_CASTLE = '1.3.6.1.4.1.22554.2.6';
const OPEN_QUANTUM_SAFE = '1.3.6.1.4.1.311.89.2.1';

/** A Picnic signature over the data itself, which is the only kind that we make. */
export const PLAIN_SIGNATURE = `${BOUNCY_CASTLE}.2`;

/** Each serves for both the keys and the signatures of one set. */
export const OPEN_QUANTUM_SAFE_SETS: ReadonlyMap<string, ParameterSetName> = new Map([
  [`${OPEN_QUANTUM_SAFE}.1`, 'picnic-L1-FS'],
  [`${OPEN_QUANTUM_SAFE}.4`, 'picnic-L1-UR'],
  [`${OPEN_QUANTUM_SAFE}.7`, 'picnic-L1-full'],
  [`${OPEN_QUANTUM_SAFE}.21`, 'picnic3-L1'],
  [`${OPEN_QUANTUM_SAFE}.24`, 'picnic3-L3'],
  [`${OPEN_QUANTUM_SAFE}.26`, 'picnic3-L5'],
]);

export function keyOidOf({ id }: ParameterSet): string {
  return `${BOUNCY_CASTLE}.1.${id}`;
}

/** The set that each identifier of a Picnic key names. */
export const KEY_SETS: ReadonlyMap<string, ParameterSet> = new Map([
  ...Object.values(parameterSets).map((set) => [keyOidOf(set), set] as const),
  ...Array.from(OPEN_QUANTUM_SAFE_SETS, ([id, name]) => [id, parameterSets[name]] as const),
]);

/** An AlgorithmIdentifier (RFC 5280, section 4.1.1.2). */
export interface Algorithm {
  readonly oid: string;
  readonly parameters?: Value | undefined;
}

export function readAlgorithm(value: Value, tag = SEQUENCE): Algorithm {
  return value.fields(tag, (fields) => ({
    oid: readOid(fields.take()),
    parameters: fields.isAtEnd ? undefined : checkWellFormed(fields.take()),
  }));
}

export function writeAlgorithm(id: string, parameters?: Pieces): Pieces {
  return sequence(oid(id), parameters);
}

export function isSameAlgorithm(a: Algorithm, b: Algorithm): boolean {
  const encoded = ({ parameters }: Algorithm) => parameters?.encoded ?? new Uint8Array();
  return a.oid === b.oid && equalBytes(encoded(a), encoded(b));
}

/** Hashes and RSA take none, which some write as NULL. */
export function lacksParameters({ parameters }: Algorithm): boolean {
  return !parameters || (parameters.tag === NULL && parameters.contents.length === 0);
}

/** Gives its OID. */
export function readHashAlgorithm(value: Value): string {
  const algorithm = readAlgorithm(value);
  if (!lacksParameters(algorithm)) {
    throw value.damaged('a hash has parameters');
  }
  return algorithm.oid;
}

export function parametersOf({ oid: id, parameters }: Algorithm): Value {
  if (!parameters) {
    throw invalidFormat(`The algorithm ${id} is without its parameters, so the input is damaged.`);
  }
  return parameters;
}
