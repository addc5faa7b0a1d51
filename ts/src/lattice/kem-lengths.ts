/** In bytes. */
export interface KemLengths {
  /** Of the key that `encapsulate` takes. */
  readonly publicKey: number;
  /** Of the key that `decapsulate` takes. */
  readonly secretKey: number;
  /** Of what `encapsulate` gives to be sent. */
  readonly cipherText: number;
  /** Of what both parties end with. */
  readonly sharedSecret: number;
  /** Of `keygen`'s option. */
  readonly seed: number;
  /** Of `encapsulate`'s option. */
  readonly coins: number;
}
