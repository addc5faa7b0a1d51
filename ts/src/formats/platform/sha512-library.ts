import { sha512 } from '@noble/hashes/sha2';
import type { Hash } from '../keccak.ts';

/** Web Crypto has SHA-512 too, but only for a message that is whole in memory. */
export function createSha512(): Hash {
  return sha512.create();
}
