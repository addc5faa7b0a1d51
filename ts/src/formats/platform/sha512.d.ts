declare module '#sha512' {
  export function createSha512(): import('../keccak.ts').CopyableHash;
}
