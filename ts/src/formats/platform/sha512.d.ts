declare module '#sha512' {
  export function createSha512(): import('../hashes.ts').Hash;
}
