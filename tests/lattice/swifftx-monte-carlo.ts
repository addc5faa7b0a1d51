/** The Monte Carlo test of the SHA-3 competition: each digest is shifted into the next message. */
export function monteCarlo(
  hash: (message: Uint8Array) => Uint8Array,
  seed: string,
  rounds: number,
): string {
  const message = Buffer.from(seed, 'hex');
  let digest: Uint8Array = new Uint8Array();
  for (let round = 0; round < rounds; round++) {
    digest = hash(message);
    message.copyWithin(digest.length, 0).set(digest);
  }
  return Buffer.from(digest).toString('hex');
}
