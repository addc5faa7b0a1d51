import { fingerprint, verify } from 'picnic-pq/verify';
import { CONTEXT, type Envelope, type Verdict } from './protocol.ts';

/** The longest signature takes 280,000 characters of base64. */
const MAX_LENGTH = 1_000_000;

/** Judges the JSON of an envelope. */
export function check(json: string, pinnedKey: Uint8Array): Verdict {
  if (json.length > MAX_LENGTH) {
    return { outcome: 'unchecked', reason: 'This is over a million characters long.' };
  }
  const signed = parse(json);
  if (!signed) {
    return {
      outcome: 'unchecked',
      reason: 'Expected JSON with a "transaction" and a base64 "signature".',
    };
  }
  if (!verify(signed.signature, signed.message, pinnedKey, { context: CONTEXT })) {
    const reason = 'It was changed, or signed by another key or for another purpose.';
    return { outcome: 'refused', reason };
  }
  // What the user sees comes from the very bytes that were verified.
  const transaction = new TextDecoder().decode(signed.message);
  return { outcome: 'valid', transaction, signer: fingerprint(pinnedKey) };
}

function parse(json: string): { message: Uint8Array; signature: Uint8Array } | undefined {
  try {
    // Trimming drops the byte order mark that some editors add.
    const { transaction, signature }: Partial<Envelope> = JSON.parse(json.trim());
    if (typeof transaction !== 'string' || typeof signature !== 'string') {
      return undefined;
    }
    return {
      message: new TextEncoder().encode(transaction),
      signature: Uint8Array.from(atob(signature), (character) => character.charCodeAt(0)),
    };
  } catch {
    return undefined;
  }
}
