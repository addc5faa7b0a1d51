/** Tells what a file holds by its outline. Whether that is sound is for the library to say. */

import { copy } from '../../arguments/bytes.ts';
import { kindOf as kindOfRawKey } from '../../arguments/key.ts';
import { headerAt } from '../../formats/header.ts';
import { labelOfDer } from '../../formats/outline.ts';
import { readBlocks, textOrBinary } from '../../formats/pem.ts';
import { parameterSets } from '../../index.ts';

const KINDS = {
  'PUBLIC KEY': 'public key',
  'PRIVATE KEY': 'secret key',
  'ENCRYPTED PRIVATE KEY': 'encrypted secret key',
  CERTIFICATE: 'certificate',
  'CERTIFICATE REQUEST': 'request',
  CMS: 'signature',
} as const;

type Kind = (typeof KINDS)[keyof typeof KINDS];

export interface Item {
  readonly kind: Kind | undefined;
  /** A copy, which the caller wipes. */
  readonly bytes: Uint8Array;
}

/** Anyone's key, as PEM or JWK, even if it is damaged. */
const KEY_TEXT = /BEGIN [A-Z0-9 ]{0,40}KEY|"kty"\s*:/;
/** Well under the shortest, which are picnic3-L1's. */
const MIN_RAW_SIGNATURE_BYTES = 8000;

/** Throws if the file is none of PEM, DER, a JWK and a raw key. */
export function itemsIn(file: Uint8Array): Item[] {
  const rawKind = kindOfRawKey(file);
  if (rawKind) {
    return [{ kind: rawKind === 'publicKey' ? 'public key' : 'secret key', bytes: copy(file) }];
  }
  const source = textOrBinary(file, 'It');
  if (typeof source === 'string' && /^\s*\{/.test(source) && source.includes('"kty"')) {
    return [{ kind: /"priv"\s*:/.test(source) ? 'secret key' : 'public key', bytes: copy(file) }];
  }
  return readBlocks(source, 'It').map(({ der }) => ({ kind: kindOfDer(der), bytes: der }));
}

/** Empty for a file that cannot be read as any. */
export function kindsIn(file: Uint8Array): Kind[] {
  try {
    return itemsIn(file).flatMap(({ kind, bytes }) => {
      bytes.fill(0);
      return kind ?? [];
    });
  } catch {
    return [];
  }
}

export function holdsKey(file: Uint8Array): boolean {
  const source = textOrBinary(file, 'It');
  const looksLikeKey = typeof source === 'string' && KEY_TEXT.test(source);
  // An editor may have added a line end to DER, which still holds the key.
  const { start, length } = headerAt(file, 0);
  const kinds = [...kindsIn(file), ...kindsIn(file.subarray(0, start + length))];
  return looksLikeKey || kinds.some((kind) => kind.endsWith('key'));
}

/** A raw signature has no header, so there is little to go by. */
export function couldBeRawSignature(path: string, file: Uint8Array): boolean {
  const sets = Object.values(parameterSets);
  return (
    path.endsWith('.sig') &&
    file.length >= MIN_RAW_SIGNATURE_BYTES &&
    sets.some(({ lengths }) => file.length <= lengths.maxSignature) &&
    kindsIn(file).length === 0
  );
}

function kindOfDer(der: Uint8Array): Kind | undefined {
  const label = labelOfDer(der);
  return label && KINDS[label];
}
