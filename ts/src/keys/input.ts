/** Tells apart the forms in which a key is stored. */

import { toBytes } from '../arguments/bytes.ts';
import { kindOf } from '../arguments/key.ts';
import { invalidKey } from '../errors.ts';
import { invalidFormat } from '../formats/failures.ts';
import { type Block, type Encoded, readBlocks, readOne, textOrBinary } from '../formats/pem.ts';
import type { Jwk } from './jwk.ts';

export const PEM_LABELS = {
  public: 'PUBLIC KEY',
  secret: 'PRIVATE KEY',
  encrypted: 'ENCRYPTED PRIVATE KEY',
};

export type KeyInput = Encoded | Jwk;

/** `der` is a copy, which the caller wipes; `raw` is the caller's own memory. */
export type StoredKey = { jwk: Jwk } | { raw: Uint8Array } | Pick<Block, 'der'>;

export function readStoredKey(input: KeyInput, kind: 'public' | 'secret'): StoredKey {
  if (Object.prototype.toString.call(input) === '[object Object]') {
    return { jwk: input as Jwk };
  }
  const encoded = input as Encoded;
  if (typeof encoded !== 'string' && kindOf(toBytes(encoded, 'The key'))) {
    return { raw: toBytes(encoded, 'The key') };
  }
  const source = textOrBinary(encoded, 'The key');
  if (typeof source === 'string' && /^\s*\{/.test(source) && !source.includes('-----BEGIN')) {
    return { jwk: parseJwk(source.trim()) };
  }
  const labels =
    kind === 'public' ? [PEM_LABELS.public] : [PEM_LABELS.secret, PEM_LABELS.encrypted];
  refuseOtherKind(source, labels);
  return readOne(source, 'The key', labels);
}

function refuseOtherKind(source: Encoded, labels: string[]): void {
  const found = readBlocks(source, 'The key', []).map(({ label = '', der }) => {
    der.fill(0);
    return label;
  });
  const otherKey = found.find((label) => Object.values(PEM_LABELS).includes(label));
  if (otherKey && !found.some((label) => labels.includes(label))) {
    throw invalidKey(
      otherKey === PEM_LABELS.public
        ? 'This is a public key, where a secret key belongs.'
        : 'This is a secret key, where a public key belongs. Keep it private.',
    );
  }
}

function parseJwk(text: string): Jwk {
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message would quote the key.
    throw invalidFormat('The key starts like a JWK, but is not JSON.');
  }
}
