import type { Bytes, FreshBytes } from '../../arguments/bytes.ts';
import type { KemLengths } from '../kem-lengths.ts';

export interface BcnsKeygenOptions {
  /** The random draws, in order: `lengths.seed` bytes. The default is fresh ones. */
  readonly seed?: Bytes;
  /** The public polynomial, as 1024 little-endian words. Both parties must use the same. */
  readonly a?: Bytes;
}

export interface BcnsEncapsulateOptions {
  /** The random draws, in order: `lengths.coins` bytes. The default is fresh ones. */
  readonly coins?: Bytes;
  /** The polynomial that the public key was made with. */
  readonly a?: Bytes;
}

/** The key exchange of Bos, Costello, Naehrig and Stebila. A key pair is for one exchange. */
export interface Bcns {
  readonly lengths: KemLengths;
  keygen(options?: BcnsKeygenOptions): { secretKey: FreshBytes; publicKey: FreshBytes };
  /** The shared secret is raw key material: put it through a key derivation function. */
  encapsulate(
    publicKey: Bytes,
    options?: BcnsEncapsulateOptions,
  ): { cipherText: FreshBytes; sharedSecret: FreshBytes };
  decapsulate(cipherText: Bytes, secretKey: Bytes): FreshBytes;
}
