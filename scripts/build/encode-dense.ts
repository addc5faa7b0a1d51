import { FIRST_CODE, RADIX, TABLE_BYTES } from '../../ts/src/engine/wasm/decode-dense.ts';

/** What `decodeDense` reads. It is printable ASCII, so no minifier or charset alters it. */
export function encodeDense(bytes: Uint8Array): string {
  const table = commonestFirst(bytes).slice(0, TABLE_BYTES);
  const spelt = (byte: number) => [TABLE_BYTES + Math.floor(byte / RADIX), byte % RADIX];
  const shortest = (byte: number) => (table.includes(byte) ? [table.indexOf(byte)] : spelt(byte));
  const digits = [...table.flatMap(spelt), ...Array.from(bytes).flatMap(shortest)];
  return digits.map((digit) => String.fromCharCode(FIRST_CODE + digit)).join('');
}

function commonestFirst(bytes: Uint8Array): number[] {
  const counts = new Uint32Array(256);
  for (const byte of bytes) {
    counts[byte]++;
  }
  return [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
}
