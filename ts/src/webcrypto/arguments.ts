/** Converts arguments as Web IDL does, where a value of the wrong type is a `TypeError`. */

import { isShared, toBytes } from '../arguments/bytes.ts';
import { invalidArgument } from '../errors.ts';
import { type ParameterSetName, schemeNamed } from '../parameter-sets.ts';
import { failingAs, failure } from './failures.ts';
import type { PicnicKeyFormat } from './types.ts';

export type Format = PicnicKeyFormat | 'raw' | 'raw-secret';

const FORMATS: readonly Format[] = [
  'spki',
  'pkcs8',
  'jwk',
  'raw-public',
  'raw-private',
  'raw-seed',
  'raw-secret',
  'raw',
];

const USAGES = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
  'encapsulateKey',
  'encapsulateBits',
  'decapsulateKey',
  'decapsulateBits',
];

export function isObject(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null;
}

export function isBytes(value: unknown): boolean {
  return ArrayBuffer.isView(value) || /ArrayBuffer\]$/.test(Object.prototype.toString.call(value));
}

/** In lower case, since algorithm names match in any case. */
export function nameOf(algorithm: unknown): string {
  const name = isObject(algorithm) ? algorithm.name : algorithm;
  return typeof name === 'string' ? name.toLowerCase() : '';
}

/** Also true of a misspelt set, so that its error can list the real ones. */
export function isPicnic(algorithm: unknown): boolean {
  return nameOf(algorithm).startsWith('picnic');
}

export function toSetName(algorithm: unknown): ParameterSetName {
  return failingAs('NotSupportedError', () => schemeNamed(nameOf(algorithm)).set.name);
}

export function toBufferSource(value: unknown, name: string): Uint8Array {
  return failingAs('TypeError', () => {
    const bytes = toBytes(value, name);
    if (isShared(bytes.buffer)) {
      throw invalidArgument(
        `${name} is in a SharedArrayBuffer, which Web Crypto refuses. Copy it.`,
      );
    }
    return bytes;
  });
}

/** Web Crypto does not tell an empty context from none. */
export function contextOf(algorithm: unknown): Uint8Array | undefined {
  const context = isObject(algorithm) ? algorithm.context : undefined;
  const bytes = context === undefined ? undefined : toBufferSource(context, 'context');
  return bytes?.length ? bytes : undefined;
}

export function toFormat(value: unknown): Format {
  const format = FORMATS.find((known) => known === value);
  if (!format) {
    throw failure('TypeError', `The format must be one of: ${FORMATS.join(', ')}.`);
  }
  return format;
}

/** A new list, without repeats. */
export function toUsages(value: unknown): string[] {
  if (typeof value === 'string' || !(Symbol.iterator in Object(value))) {
    throw failure('TypeError', "The usages must be a list, such as ['sign', 'verify'].");
  }
  const usages = [...new Set(value as Iterable<string>)];
  if (!usages.every((usage) => USAGES.includes(usage))) {
    throw failure('TypeError', `Each usage must be one of: ${USAGES.join(', ')}.`);
  }
  return usages;
}
