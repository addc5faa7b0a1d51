import { decodeHex } from '../../ts/src/engine/wasm/decode-hex.ts';
import { hex } from '../support/helpers.ts';

test('a runtime with no hex decoder of its own still gets every byte value', () => {
  const everyByte = Uint8Array.from({ length: 256 }, (_, value) => value);
  const text = hex(everyByte);
  const { Buffer } = globalThis;
  const { fromHex } = Uint8Array;

  globalThis.Buffer = undefined;
  Uint8Array.fromHex = undefined;
  try {
    expect(decodeHex(text)).toEqual(everyByte);
  } finally {
    globalThis.Buffer = Buffer;
    Uint8Array.fromHex = fromHex;
  }
});
