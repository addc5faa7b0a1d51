import type { Bytes, FreshBytes } from '../../arguments/bytes.ts';
import type { KemLengths } from '../kem-lengths.ts';

export type NewHopeLengths = KemLengths;

/** One of NewHope 1.1's four key encapsulations. */
export interface NewHope {
  readonly lengths: NewHopeLengths;
  /** `seed` replaces the random draws: 32 bytes for CPA, and 64 for CCA. Keep it secret. */
  keygen(options?: { seed?: Bytes }): { secretKey: FreshBytes; publicKey: FreshBytes };
  /** `coins` replaces the 32 random bytes. Whoever knows them knows the shared secret. */
  encapsulate(
    publicKey: Bytes,
    options?: { coins?: Bytes },
  ): { cipherText: FreshBytes; sharedSecret: FreshBytes };
  /** The shared secret. A forged or damaged ciphertext is no error. */
  decapsulate(cipherText: Bytes, secretKey: Bytes): FreshBytes;
}
