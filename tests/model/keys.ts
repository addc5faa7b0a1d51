/** Keys and the signer's randomness (format.md, section 3). */

import {
  clearPadding,
  concat,
  equal,
  fromText,
  hasPadding,
  toBytes,
  toVector,
  u16,
} from './bytes.ts';
import { shake, xof } from './hash.ts';
import { encrypt } from './lowmc.ts';
import { type Parameters, parametersOf } from './parameters.ts';

export interface PublicKey {
  readonly set: Parameters;
  /** C */
  readonly ciphertext: Uint8Array;
  /** p */
  readonly plaintext: Uint8Array;
}

export interface SecretKey extends PublicKey {
  /** sk */
  readonly cipherKey: Uint8Array;
}

export interface KeyPair {
  readonly secretKey: Uint8Array;
  readonly publicKey: Uint8Array;
}

/** The package's rule for seeded keys; Picnic leaves open where sk and p come from. */
export function keygen(setName: string, seed: Uint8Array): KeyPair {
  const set = parametersOf(setName);
  const id = Uint8Array.of(set.id);
  const drawn = shake('shake256', [fromText('picnic-pq keygen'), id, seed], 2 * set.blockBytes);
  const cipherKey = clearPadding(drawn.subarray(0, set.blockBytes), set.blockBits);
  const plaintext = clearPadding(drawn.subarray(set.blockBytes), set.blockBits);
  const ciphertext = encryptBytes(set, cipherKey, plaintext);
  return {
    secretKey: concat(id, cipherKey, ciphertext, plaintext),
    publicKey: concat(id, ciphertext, plaintext),
  };
}

export function decodePublicKey(bytes: Uint8Array): PublicKey {
  const set = parametersOf(bytes[0]);
  const [ciphertext, plaintext] = decodeBlocks(set, bytes, 2);
  return { set, ciphertext, plaintext };
}

export function decodeSecretKey(bytes: Uint8Array): SecretKey {
  const set = parametersOf(bytes[0]);
  const [cipherKey, ciphertext, plaintext] = decodeBlocks(set, bytes, 3);
  if (!equal(ciphertext, encryptBytes(set, cipherKey, plaintext))) {
    throw new Error('The halves of the secret key do not match');
  }
  return { set, cipherKey, ciphertext, plaintext };
}

/** The format's rand(length). */
export function signerRandomness(
  key: SecretKey,
  message: Uint8Array,
  extraEntropy: Uint8Array,
  length: number,
): Uint8Array {
  const { set, cipherKey, ciphertext, plaintext } = key;
  const input = [cipherKey, message, ciphertext, plaintext, u16(set.blockBits), extraEntropy];
  return xof(set, input, length);
}

function decodeBlocks(set: Parameters, key: Uint8Array, count: number): Uint8Array[] {
  if (key.length !== 1 + count * set.blockBytes) {
    throw new Error('The key has the wrong length');
  }
  const blocks = Array.from({ length: count }, (_, index) => {
    const start = 1 + index * set.blockBytes;
    return key.subarray(start, start + set.blockBytes);
  });
  if (blocks.some((block) => hasPadding(block, set.blockBits))) {
    throw new Error('The key has padding bits set');
  }
  return blocks;
}

function encryptBytes(set: Parameters, cipherKey: Uint8Array, plaintext: Uint8Array): Uint8Array {
  const n = set.blockBits;
  return toBytes(encrypt(set, toVector(cipherKey, n), toVector(plaintext, n)), n);
}
