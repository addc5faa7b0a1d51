import {
  allocate,
  type Bytes,
  type FreshBytes,
  toBytes,
  toBytesOfLength,
} from '../arguments/bytes.ts';
import { checkOptions } from '../arguments/options.ts';
import type { LatticeEngine } from '../engine/engine.ts';
import { invalidArgument, invalidKey, PicnicError } from '../errors.ts';
import { once } from '../runtime/once.ts';
import { type KemLengths, withDraws } from './kem.ts';

/** What replaces `keygen`'s randomness and its default polynomial. */
export interface BcnsKeygenOptions {
  /** `lengths.seed` secret bytes, to use in place of fresh randomness. */
  readonly seed?: Bytes;
  /** The public polynomial, as 1024 little-endian words. Both parties must use the same. */
  readonly a?: Bytes;
}

/** What replaces `encapsulate`'s randomness and its default polynomial. */
export interface BcnsEncapsulateOptions {
  /** `lengths.coins` secret bytes, to use in place of fresh randomness. */
  readonly coins?: Bytes;
  /** The polynomial that the public key was made with. */
  readonly a?: Bytes;
}

/** The key exchange of Bos, Costello, Naehrig and Stebila. A key pair is for one exchange. */
export interface Bcns {
  /** The lengths of its keys, messages and random inputs, in bytes. */
  readonly lengths: KemLengths;
  /**
   * Makes a key pair, for one exchange.
   *
   * @param options `seed` in place of fresh randomness, and `a` in place of the default polynomial.
   * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
   */
  keygen(options?: BcnsKeygenOptions): { secretKey: FreshBytes; publicKey: FreshBytes };
  /**
   * Makes a shared secret, and the ciphertext to send. The secret is raw key material: put it
   * through a key derivation function.
   *
   * @param publicKey The other party's public key.
   * @param options `coins` in place of fresh randomness, and the `a` that the key was made with.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length, or is a secret key.
   * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
   */
  encapsulate(
    publicKey: Bytes,
    options?: BcnsEncapsulateOptions,
  ): { cipherText: FreshBytes; sharedSecret: FreshBytes };
  /**
   * The shared secret. A changed ciphertext is no error, and may give another secret.
   *
   * @param cipherText What `encapsulate` gave.
   * @param secretKey The other half of the public key that `encapsulate` was given.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length, or is a public key.
   * @throws `ERR_INVALID_ARGUMENT` if the ciphertext has the wrong length, or an argument is not
   *   bytes.
   */
  decapsulate(cipherText: Bytes, secretKey: Bytes): FreshBytes;
}

// As in core/c/lattice/bcns.
const POLYNOMIAL_BYTES = 4096;
const BITS_BYTES = 128;
const SAMPLE_BYTES = 24704;
const TABLES_BYTES = 32976;

const lengths = {
  publicKey: POLYNOMIAL_BYTES,
  secretKey: POLYNOMIAL_BYTES,
  cipherText: POLYNOMIAL_BYTES + BITS_BYTES,
  sharedSecret: BITS_BYTES,
  seed: 2 * SAMPLE_BYTES,
  coins: 3 * SAMPLE_BYTES + 2 * BITS_BYTES,
};

export interface Constants {
  readonly tables: Uint8Array;
  readonly defaultA: Uint8Array;
}

export function deriveConstants(core: LatticeEngine): Constants {
  const tables = allocate(TABLES_BYTES);
  const defaultA = allocate(POLYNOMIAL_BYTES);
  core.call('bcns_constants', [tables, defaultA], []);
  return { tables, defaultA };
}

const Q = 2 ** 32 - 1;
const LARGEST_NOISE = 51;

const NOT_PUBLIC = 'publicKey has only small coefficients, like a secret key. Pass the public key.';
const NOT_SECRET = 'secretKey has large coefficients, like a public key. Pass the secret key.';

function toKey(value: unknown, name: string): Uint8Array {
  const key = toBytes(value, name);
  if (key.length !== POLYNOMIAL_BYTES) {
    throw invalidKey(`${name} must be ${POLYNOMIAL_BYTES} bytes long for BCNS, not ${key.length}.`);
  }
  return key;
}

/** With an `a` of zeros or of noise, a public key would give its secret away. */
function toPublicPolynomial(value: unknown): Uint8Array {
  const a = toBytesOfLength(value, 'a', POLYNOMIAL_BYTES);
  const words = new DataView(a.buffer, a.byteOffset, a.length);
  for (let offset = 0; offset < a.length; offset += Uint32Array.BYTES_PER_ELEMENT) {
    const word = words.getUint32(offset, true);
    if (Math.min(word, Q - word) > LARGEST_NOISE) {
      return a;
    }
  }
  throw invalidArgument('a has only small coefficients. It must be uniformly random.');
}

/** Both keys have one length, so only the core can tell them apart, and it gives no reason. */
function explainingBadKey(reason: string, action: () => void): void {
  try {
    action();
  } catch (error) {
    const isBadKey = error instanceof PicnicError && error.code === 'ERR_INVALID_KEY';
    throw isBadKey ? invalidKey(reason) : error;
  }
}

export function bindBcns(engine: () => LatticeEngine): Bcns {
  const constants = once(() => deriveConstants(engine()));

  function publicInputs(a: unknown): Uint8Array[] {
    const { tables, defaultA } = constants();
    return [tables, a === undefined ? defaultA : toPublicPolynomial(a)];
  }

  return Object.freeze<Bcns>({
    lengths: Object.freeze(lengths),

    keygen(options = {}) {
      const { seed, a } = checkOptions(options, ['seed', 'a']);
      const inputs = publicInputs(a);
      const secretKey = allocate(lengths.secretKey);
      const publicKey = allocate(lengths.publicKey);
      withDraws(seed, 'seed', lengths.seed, (draws) =>
        engine().call('bcns_keygen', [secretKey, publicKey], [...inputs, draws]),
      );
      return { secretKey, publicKey };
    },

    encapsulate(publicKey, options = {}) {
      const { coins, a } = checkOptions(options, ['coins', 'a']);
      const inputs = [...publicInputs(a), toKey(publicKey, 'publicKey')];
      const cipherText = allocate(lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      withDraws(coins, 'coins', lengths.coins, (draws) =>
        explainingBadKey(NOT_PUBLIC, () =>
          engine().call('bcns_encapsulate', [cipherText, sharedSecret], [...inputs, draws]),
        ),
      );
      return { cipherText, sharedSecret };
    },

    decapsulate(cipherText, secretKey) {
      const key = toKey(secretKey, 'secretKey');
      const message = toBytesOfLength(cipherText, 'cipherText', lengths.cipherText);
      const sharedSecret = allocate(lengths.sharedSecret);
      explainingBadKey(NOT_SECRET, () =>
        engine().call('bcns_decapsulate', [sharedSecret], [constants().tables, message, key]),
      );
      return sharedSecret;
    },
  });
}
