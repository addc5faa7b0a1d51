import {
  allocate,
  type Bytes,
  type FreshBytes,
  toBytes,
  toBytesOfLength,
} from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import type { LatticeEngine } from '../engine/engine.ts';
import { invalidKey } from '../errors.ts';
import { type KemLengths, withDraws } from './kem.ts';

/** The lengths of a scheme's keys, messages and random inputs, in bytes. */
export type NewHopeLengths = KemLengths;

/** One of NewHope 1.1's four key encapsulations. */
export interface NewHope {
  /** The lengths of its keys, messages and random inputs, in bytes. */
  readonly lengths: NewHopeLengths;
  /**
   * Makes a key pair.
   *
   * @param options `seed` replaces fresh randomness: 32 bytes for CPA, and 64 for CCA. Keep it
   *   secret.
   * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
   */
  keygen(options?: { seed?: Bytes }): { secretKey: FreshBytes; publicKey: FreshBytes };
  /**
   * Makes a shared secret, and the ciphertext to send to the key's owner.
   *
   * @param publicKey The other party's public key.
   * @param options `coins` replaces the 32 random bytes. Whoever knows them knows the shared
   *   secret.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length.
   * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
   */
  encapsulate(
    publicKey: Bytes,
    options?: { coins?: Bytes },
  ): { cipherText: FreshBytes; sharedSecret: FreshBytes };
  /**
   * The shared secret. A forged or damaged ciphertext is no error.
   *
   * @param cipherText What `encapsulate` gave.
   * @param secretKey The other half of the public key that `encapsulate` was given.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length.
   * @throws `ERR_INVALID_ARGUMENT` if the ciphertext has the wrong length, or an argument is not
   *   bytes.
   */
  decapsulate(cipherText: Bytes, secretKey: Bytes): FreshBytes;
}

const SEED_BYTES = 32;

function cpaLengths(n: number): NewHopeLengths {
  const packed = (14 * n) / 8;
  const compressed = (3 * n) / 8;
  return {
    publicKey: packed + SEED_BYTES,
    secretKey: packed,
    cipherText: packed + compressed,
    sharedSecret: SEED_BYTES,
    seed: SEED_BYTES,
    coins: SEED_BYTES,
  };
}

function ccaLengths(n: number): NewHopeLengths {
  const cpa = cpaLengths(n);
  return {
    ...cpa,
    secretKey: cpa.secretKey + cpa.publicKey + 2 * SEED_BYTES,
    cipherText: cpa.cipherText + SEED_BYTES,
    seed: 2 * SEED_BYTES,
  };
}

export function bindNewHope(engine: () => LatticeEngine) {
  return {
    newhope512: createKem(engine, 'newhope512', ccaLengths(512)),
    newhope1024: createKem(engine, 'newhope1024', ccaLengths(1024)),
    newhope512cpa: createKem(engine, 'newhope512cpa', cpaLengths(512)),
    newhope1024cpa: createKem(engine, 'newhope1024cpa', cpaLengths(1024)),
  };
}

const EASILY_SWAPPED = ['publicKey', 'secretKey', 'cipherText'] as const;

function createKem(engine: () => LatticeEngine, scheme: string, lengths: NewHopeLengths): NewHope {
  const KEYGEN = `${scheme}_keygen`;
  const ENCAPSULATE = `${scheme}_encapsulate`;
  const DECAPSULATE = `${scheme}_decapsulate`;

  function toKey(value: unknown, name: 'publicKey' | 'secretKey'): Uint8Array {
    const key = toBytes(value, name);
    if (key.length !== lengths[name]) {
      const other = EASILY_SWAPPED.find((part) => lengths[part] === key.length);
      const hint = other ? ` That is the length of a ${other}.` : '';
      throw invalidKey(
        `A ${name} of ${scheme} must be ${lengths[name]} bytes long, not ${key.length}.${hint}`,
      );
    }
    return key;
  }

  return Object.freeze<NewHope>({
    lengths: Object.freeze(lengths),

    keygen(options = {}) {
      const { seed } = checkOptions(options, ['seed']);
      const secretKey = allocate(lengths.secretKey);
      const publicKey = allocate(lengths.publicKey);
      withDraws(seed, 'seed', lengths.seed, (bytes) => {
        engine().call(KEYGEN, [secretKey, publicKey], [bytes]);
      });
      return { secretKey, publicKey };
    },

    encapsulate(publicKey, options = {}) {
      const { coins } = checkOptions(options, ['coins']);
      const key = toKey(publicKey, 'publicKey');
      const cipherText = allocate(lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      withDraws(coins, 'coins', lengths.coins, (bytes) => {
        engine().call(ENCAPSULATE, [cipherText, sharedSecret], [key, bytes]);
      });
      return { cipherText, sharedSecret };
    },

    decapsulate(cipherText, secretKey) {
      const key = toKey(secretKey, 'secretKey');
      const received = toBytesOfLength(cipherText, 'cipherText', lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      engine().call(DECAPSULATE, [sharedSecret], [received, key]);
      return sharedSecret;
    },
  });
}
