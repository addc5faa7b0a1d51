import { bytesToHex } from '@noble/hashes/utils';
import { AsnConvert, AsnParser } from '@peculiar/asn1-schema';
import type { AlgorithmIdentifier } from '@peculiar/asn1-x509';
import { type AsnType, type BaseBlock, Constructed, fromBER } from 'asn1js';
import { type FreshBytes, toBytes } from '../arguments/bytes.ts';
import { PicnicError } from '../errors.ts';
import { invalidFormat } from './failures.ts';
import { beyondLimit, checkBulk, checkNumbers, MAX_DEPTH, MAX_VALUES } from './limits.ts';

/** A copy of a secret key could not be wiped, and the contents of strings are ours to parse. */
const berOptions = {
  copyInput: false,
  parseEmbedded: false,
  maxDepth: MAX_DEPTH,
  maxNodes: MAX_VALUES,
};

export function toDer(value: unknown): FreshBytes {
  try {
    return new Uint8Array(AsnConvert.serialize(value));
  } catch (cause) {
    // The parser lets through some values that it cannot write, such as a time with letters in it.
    throw invalidFormat('The input holds a malformed value, so it is damaged.', { cause });
  }
}

/** `what` names the expected thing for the error, as in "a certificate". */
export function fromDer<Value>(
  encoded: Uint8Array | ArrayBuffer,
  type: new () => Value,
  what: string,
): Value {
  try {
    return AsnParser.fromASN(parseBer(toBytes(encoded, what)), type, { berOptions });
  } catch (cause) {
    if (cause instanceof PicnicError && cause.code === 'ERR_INVALID_FORMAT') {
      throw cause;
    }
    throw invalidFormat(`This is not ${what}, or it is damaged.`, { cause });
  }
}

export function parseBer(bytes: Uint8Array): AsnType {
  checkBulk(bytes);
  const { offset, result } = fromBER(bytes, berOptions);
  if (result.error.includes('depth')) {
    throw beyondLimit(`${MAX_DEPTH} levels of nesting`);
  }
  if (offset !== bytes.length) {
    throw new Error(result.error || 'It has extra bytes.');
  }
  checkNumbers(result);
  return result;
}

export function fieldsOf(block: BaseBlock | undefined): BaseBlock[] {
  return block instanceof Constructed ? block.valueBlock.value : [];
}

export function parametersOf<Value>(
  { algorithm, parameters }: AlgorithmIdentifier,
  type: new () => Value,
): Value {
  return fromDer(parameters ?? new ArrayBuffer(0), type, `a valid use of ${algorithm}`);
}

/**
 * Also refuses all that the parser passes over, such as extra fields, by encoding the value
 * again. Only for types whose every DER value the library writes back unchanged.
 */
export function fromExactDer<Value>(der: Uint8Array, type: new () => Value, what: string): Value {
  const value = fromDer(der, type, what);
  if (!equalBytes(toDer(value), der)) {
    throw invalidFormat(`This is not ${what} in DER, or it is damaged.`);
  }
  return value;
}

/** DER orders the members of a set by their encodings, which the library leaves to its caller. */
export function sortedAsDerSet<Value>(values: readonly Value[]): Value[] {
  return values
    .map((value) => ({ value, hex: bytesToHex(toDer(value)) }))
    .sort((a, b) => (a.hex < b.hex ? -1 : 1))
    .map(({ value }) => value);
}

/** Takes the same time for all contents of one length. */
export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return (
    a.length === b.length && a.reduce((sum, byte, at) => sum | (byte ^ (b[at] as number)), 0) === 0
  );
}
