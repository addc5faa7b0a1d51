/** What follows a message of `length` bytes in SHA-1 and SHA-512 (FIPS 180-4, section 5.1). */
export function shaPadding(length: number, blockBytes: number): Uint8Array {
  // The length in bits takes the last eighth of a block.
  const lengthBytes = blockBytes / 8;
  const gap = blockBytes - ((length + lengthBytes) % blockBytes);
  const padding = new Uint8Array(gap + lengthBytes);
  padding[0] = 0x80;
  new DataView(padding.buffer).setBigUint64(padding.length - 8, 8n * BigInt(length));
  return padding;
}
