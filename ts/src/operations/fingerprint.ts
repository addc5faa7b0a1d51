import type { Bytes } from '../arguments/bytes.ts';
import { toKey } from '../arguments/key.ts';
import type { VerifyingEngine } from '../engine/engine.ts';

const FINGERPRINT_BYTES = 32;

export function fingerprintWith(engine: VerifyingEngine, publicKey: Bytes): string {
  const digest = engine.shake256([toKey(publicKey, 'publicKey').bytes], FINGERPRINT_BYTES);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
