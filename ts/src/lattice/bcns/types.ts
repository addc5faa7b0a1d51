import type { Bytes, FreshBytes } from '../../arguments/bytes.ts';
import type { KemLengths } from '../kem-lengths.ts';

/** What replaces `keygen`'s randomness and its default polynomial. */
export interface BcnsKeygenOptions {
  /** The random draws, in order: `lengths.seed` bytes. The default is fresh ones. */
  readonly seed?: Bytes;
  /** The public polynomial, as 1024 little-endian words. Both parties must use the same. */
  readonly a?: Bytes;
}

/** What replaces `encapsulate`'s randomness and its default polynomial. */
export interface BcnsEncapsulateOptions {
  /** The random draws, in order: `lengths.coins` bytes. The default is fresh ones. */
  readonly coins?: Bytes;
  /** The polynomial that the public key was made with. */
  readonly a?: Bytes;
}

/** The key exchange of Bos, Costello, Naehrig and Stebila. A key pair is for one exchange. */
export interface Bcns {
  /** In bytes. */
  readonly lengths: KemLengths;
  /**
   * Makes a key pair, for one exchange.
   *
   * @param options `seed` in place of the random draws, and `a` in place of the default polynomial.
   * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
   * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
   *   cannot do the work.
   */
  keygen(options?: BcnsKeygenOptions): { secretKey: FreshBytes; publicKey: FreshBytes };
  /**
   * Makes a shared secret, and the ciphertext to send. The secret is raw key material: put it
   * through a key derivation function.
   *
   * @param publicKey The other party's.
   * @param options `coins` in place of the random draws, and the `a` that the key was made with.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length, or is a secret key.
   * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
   * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
   *   cannot do the work.
   */
  encapsulate(
    publicKey: Bytes,
    options?: BcnsEncapsulateOptions,
  ): { cipherText: FreshBytes; sharedSecret: FreshBytes };
  /**
   * The shared secret. A changed ciphertext is no error, and may give another secret.
   *
   * @param cipherText What `encapsulate` gave.
   * @param secretKey That of the public key which it was given.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length, or is a public key.
   * @throws `ERR_INVALID_ARGUMENT` if the ciphertext has the wrong length, or an argument is not
   *   bytes.
   * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_OUT_OF_MEMORY` if the runtime cannot do the work.
   */
  decapsulate(cipherText: Bytes, secretKey: Bytes): FreshBytes;
}
