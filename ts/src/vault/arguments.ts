import { copy, toTextOrBytes } from '../arguments/bytes.ts';
import { isRecord } from '../arguments/options.ts';
import { invalidArgument, isErrorNamed } from '../errors.ts';
import { MAX_LABEL_LENGTH, PURPOSES, type Purpose } from './protocol.ts';

/** Posting a view would send all of its buffer, and moving it would take it from its owner. */
export function textOrCopy(value: unknown, name: string): string | Uint8Array {
  const given = toTextOrBytes(value, name);
  return typeof given === 'string' ? given : copy(given);
}

/** A JWK is posted as its JSON. */
export function keyTextOrCopy(input: unknown): string | Uint8Array {
  if (!isRecord(input)) {
    return textOrCopy(input, 'The key');
  }
  const json = jsonOf(input);
  if (json === undefined) {
    throw invalidArgument('The key is an object, but no JWK: it cannot be written as JSON.');
  }
  return json;
}

function jsonOf(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch (error) {
    // A cycle or a bigint.
    if (isErrorNamed(error, 'TypeError')) {
      return undefined;
    }
    throw error;
  }
}

export function checkPurpose(purpose: unknown): Purpose {
  if (!PURPOSES.includes(purpose as Purpose)) {
    throw invalidArgument(`purpose must be one of: ${PURPOSES.join(', ')}.`);
  }
  return purpose as Purpose;
}

export function checkLabel(label: unknown): string {
  if (typeof label !== 'string' || label.length > MAX_LABEL_LENGTH) {
    throw invalidArgument(`label must be a string of up to ${MAX_LABEL_LENGTH} characters.`);
  }
  return label;
}

export function checkFingerprint(fingerprint: unknown): string {
  if (typeof fingerprint !== 'string' || !/^[0-9a-f]{64}$/.test(fingerprint)) {
    throw invalidArgument("A key is named by its fingerprint, as in the vault's list().");
  }
  return fingerprint;
}
