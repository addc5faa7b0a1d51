/** Readers for the Picnic files among the shared vectors. */

import { fromHex } from '../../model/bytes.ts';
import { readVectorFile } from '../../support/vectors.ts';

export interface SignedMessage {
  readonly publicKey: Uint8Array;
  readonly message: Uint8Array;
  readonly signature: Uint8Array;
}

export interface KnownAnswer extends SignedMessage {
  readonly secretKey: Uint8Array;
}

export interface NoncanonicalCase extends SignedMessage {
  readonly set: string;
  /** The field whose padding is set. */
  readonly kind: string;
}

/** The field `sm` is the signature's length, the message, then the signature. */
const LENGTH_PREFIX_BYTES = 4;

export function readKnownAnswer(setName: string): KnownAnswer {
  const stem = setName.toLowerCase().replace('picnic-', '').replace('-', '_');
  const lines = readVectorFile(`picnic-kat/kat_${stem}.txt`).split('\n');
  const { pk, sk, msg, sm } = Object.fromEntries(lines.map((line) => line.trim().split(' = ')));
  const message = fromHex(msg);
  return {
    publicKey: fromHex(pk),
    secretKey: fromHex(sk),
    message,
    signature: fromHex(sm).slice(LENGTH_PREFIX_BYTES + message.length),
  };
}

export function readNoncanonicalCases(): NoncanonicalCase[] {
  const cases: Record<keyof NoncanonicalCase, string>[] = JSON.parse(
    readVectorFile('picnic-noncanonical.json'),
  );
  return cases.map(({ set, kind, publicKey, message, signature }) => ({
    set,
    kind,
    publicKey: fromHex(publicKey),
    message: fromHex(message),
    signature: fromHex(signature),
  }));
}
