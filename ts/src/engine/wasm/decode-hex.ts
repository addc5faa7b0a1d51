type Decoded = Uint8Array<ArrayBuffer>;

/** Each is missing from some runtimes. Naming `Buffer` directly would make bundlers polyfill it. */
interface BuiltInDecoders {
  Uint8Array: { fromHex?(hex: string): Decoded };
  Buffer?: { from(hex: string, encoding: 'hex'): Decoded };
}

/** Prefers the runtime's decoder: a cold loop over a module takes longer than compiling it. */
export function decodeHex(hex: string): Decoded {
  const runtime = globalThis as BuiltInDecoders;
  return runtime.Uint8Array.fromHex?.(hex) ?? runtime.Buffer?.from(hex, 'hex') ?? decodeInLoop(hex);
}

function decodeInLoop(hex: string): Decoded {
  const bytes = new Uint8Array(hex.length / 2);
  for (let index = 0; index < bytes.length; index++) {
    bytes[index] = 16 * digitAt(hex, 2 * index) + digitAt(hex, 2 * index + 1);
  }
  return bytes;
}

const CODE_OF_0 = 0x30;
const CODE_OF_LOWER_A = 0x61;

function digitAt(hex: string, index: number): number {
  const code = hex.charCodeAt(index);
  return code < CODE_OF_LOWER_A ? code - CODE_OF_0 : code - CODE_OF_LOWER_A + 10;
}
