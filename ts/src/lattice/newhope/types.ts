import type { Bytes, FreshBytes } from '../../arguments/bytes.ts';
import type { KemLengths } from '../kem-lengths.ts';

/** The lengths of a scheme's keys, messages and random inputs, in bytes. */
export type NewHopeLengths = KemLengths;

/** One of NewHope 1.1's four key encapsulations. */
export interface NewHope {
  /** In bytes. */
  readonly lengths: NewHopeLengths;
  /**
   * Makes a key pair.
   *
   * @param options `seed` replaces the random draws: 32 bytes for CPA, and 64 for CCA. Keep it
   *   secret.
   * @throws `ERR_INVALID_ARGUMENT` for a bad or unknown option.
   * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
   *   cannot do the work.
   */
  keygen(options?: { seed?: Bytes }): { secretKey: FreshBytes; publicKey: FreshBytes };
  /**
   * Makes a shared secret, and the ciphertext to send to the key's owner.
   *
   * @param publicKey The other party's.
   * @param options `coins` replaces the 32 random bytes. Whoever knows them knows the shared
   *   secret.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length.
   * @throws `ERR_INVALID_ARGUMENT` for an argument that is not bytes, or a bad or unknown option.
   * @throws `ERR_BACKEND_UNAVAILABLE`, `ERR_NO_RANDOMNESS` or `ERR_OUT_OF_MEMORY` if the runtime
   *   cannot do the work.
   */
  encapsulate(
    publicKey: Bytes,
    options?: { coins?: Bytes },
  ): { cipherText: FreshBytes; sharedSecret: FreshBytes };
  /**
   * The shared secret. A forged or damaged ciphertext is no error.
   *
   * @param cipherText What `encapsulate` gave.
   * @param secretKey That of the public key which it was given.
   * @throws `ERR_INVALID_KEY` if the key has the wrong length.
   * @throws `ERR_INVALID_ARGUMENT` if the ciphertext has the wrong length, or an argument is not
   *   bytes.
   * @throws `ERR_BACKEND_UNAVAILABLE` or `ERR_OUT_OF_MEMORY` if the runtime cannot do the work.
   */
  decapsulate(cipherText: Bytes, secretKey: Bytes): FreshBytes;
}
