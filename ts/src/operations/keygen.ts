import { ascii, type Bytes, type FreshBytes, toBytesOfLength } from '../arguments/bytes.ts';
import { type Key, toKey } from '../arguments/key.ts';
import { checkOptions } from '../arguments/options.ts';
import type { Engine } from '../engine/engine.ts';
import { type Scheme, schemeNamed } from '../parameter-sets.ts';
import { randomBytes } from '../runtime/random.ts';

/** Lets `keygen` derive the keys from a seed, in place of fresh randomness. */
export interface KeygenOptions {
  /** 32 secret bytes. The same seed and set always give the same keys. */
  seed?: Bytes | undefined;
}

/** Raw keys. The first byte of each names its parameter set. */
export interface KeyPair {
  /** The key that signs. Wipe it after use, with `fill(0)`. */
  secretKey: FreshBytes;
  /** The key that verifies. It may be published. */
  publicKey: FreshBytes;
}

const SEED_LABEL = 'picnic-pq keygen';
const SEED_BYTES = 32;

export function keygenWith(engine: Engine, set = 'picnic-L1-FS', options?: KeygenOptions): KeyPair {
  return generateKeys(engine, schemeNamed(set), options);
}

export function generateKeys(engine: Engine, scheme: Scheme, options: KeygenOptions = {}): KeyPair {
  const { seed } = checkOptions(options, ['seed']);
  const material =
    seed === undefined ? randomBytes(2 * scheme.blockBytes) : expandSeed(engine, scheme, seed);
  try {
    const secretKey = engine.createSecretKey(scheme, material);
    return { secretKey, publicKey: publicHalf({ scheme, bytes: secretKey }) };
  } finally {
    material.fill(0);
  }
}

export function getPublicKeyWith(engine: Engine, secretKey: Bytes): FreshBytes {
  const key = toKey(secretKey, 'secretKey', [], engine.schemeWithId);
  engine.checkSecretKey(key);
  return publicHalf(key);
}

/** Gives `sk || p`. The id is hashed so that one seed never gives two sets the same key. */
function expandSeed(engine: Engine, { set, blockBytes }: Scheme, seed: Bytes): Uint8Array {
  const seedBytes = toBytesOfLength(seed, 'seed', SEED_BYTES);
  return engine.shake256([ascii(SEED_LABEL), Uint8Array.of(set.id), seedBytes], 2 * blockBytes);
}

function publicHalf({ scheme, bytes }: Key): FreshBytes {
  const publicKey = new Uint8Array(scheme.set.lengths.publicKey);
  publicKey[0] = scheme.set.id;
  publicKey.set(bytes.subarray(1 + scheme.blockBytes), 1);
  return publicKey;
}
