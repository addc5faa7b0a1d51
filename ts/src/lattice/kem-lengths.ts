/** In bytes. */
export interface KemLengths {
  readonly publicKey: number;
  readonly secretKey: number;
  readonly cipherText: number;
  readonly sharedSecret: number;
  readonly seed: number;
  readonly coins: number;
}
