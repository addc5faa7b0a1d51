/** Signatures to verify, and the time that takes. */

import type { KeyPair } from 'picnic-pq';
import type { Pool, SignedMessage } from 'picnic-pq/pool';

export async function signedItems(
  pool: Pool,
  { secretKey, publicKey }: KeyPair,
  count: number,
): Promise<SignedMessage[]> {
  const messages = Array.from({ length: count }, () => crypto.getRandomValues(new Uint8Array(32)));
  const signatures = await pool.signBatch(messages, secretKey);
  return signatures.map((signature, at) => ({ signature, message: messages[at], publicKey }));
}

export async function timeVerdicts(
  verifyAll: () => boolean[] | Promise<boolean[]>,
): Promise<number> {
  const start = performance.now();
  const verdicts = await verifyAll();
  const elapsed = performance.now() - start;
  if (verdicts.includes(false)) {
    throw new Error('A valid signature was rejected');
  }
  return elapsed;
}
