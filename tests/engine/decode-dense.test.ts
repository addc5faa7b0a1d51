import fc from 'fast-check';
import { encodeDense } from '../../scripts/build/encode-dense.ts';
import { decodeDense } from '../../ts/src/engine/wasm/decode-dense.ts';

test('any bytes come back from their dense text, which has no quote, space or control', () => {
  const property = fc.property(fc.uint8Array({ maxLength: 2000, size: 'max' }), (bytes) => {
    const text = encodeDense(bytes);
    expect(text).toMatch(/^[(-~]+$/);
    expect([...decodeDense(text)]).toEqual([...bytes]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
