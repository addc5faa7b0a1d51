import { AsnConvert } from '@peculiar/asn1-schema';
import type { FreshBytes } from '../arguments/bytes.ts';
import { invalidFormat } from './failures.ts';

export function toDer(value: unknown): FreshBytes {
  return new Uint8Array(AsnConvert.serialize(value));
}

/** `what` names the expected thing for the error, as in "a certificate". */
export function fromDer<Value>(der: Uint8Array, type: new () => Value, what: string): Value {
  try {
    return AsnConvert.parse(der, type);
  } catch (cause) {
    throw invalidFormat(`This is not ${what}, or it is damaged.`, { cause });
  }
}

/**
 * Also refuses all that the parser passes over, such as trailing bytes, by encoding the value
 * again. Only for types whose every DER value the library writes back unchanged.
 */
export function fromExactDer<Value>(der: Uint8Array, type: new () => Value, what: string): Value {
  const value = fromDer(der, type, what);
  if (!encodesAs(value, der)) {
    throw invalidFormat(`This is not ${what} in DER, or it has extra bytes.`);
  }
  return value;
}

function encodesAs(value: unknown, der: Uint8Array): boolean {
  try {
    return equalBytes(toDer(value), der);
  } catch {
    return false;
  }
}

/** Takes the same time for all contents of one length. */
export function equalBytes(a: Uint8Array, b: Uint8Array): boolean {
  return (
    a.length === b.length && a.reduce((sum, byte, at) => sum | (byte ^ (b[at] as number)), 0) === 0
  );
}
