import { readFileSync } from 'node:fs';
import { createPicnic, keygen, sign } from 'picnic-pq';
import { moduleBytes, observedPicnic } from '../engine/support/modules.ts';
import { expectError, sampleBytes, utf8 } from '../support/helpers.ts';

const message = utf8('a message');
const { secretKey, publicKey } = keygen('picnic-L1-FS', { seed: sampleBytes('seed', 32) });
const signature = sign(message, secretKey);

afterEach(() => {
  jest.restoreAllMocks();
});

test('after a trap the memory is zeroed and dropped, and the next call works', () => {
  // A chunk longer than the memory makes the module read out of bounds, with the key loaded.
  const onRead = jest.fn().mockReturnValueOnce(2 ** 30);
  const { picnic, memories } = observedPicnic({ onRead });

  const error = expectError(() => picnic.sign(message, secretKey), 'ERR_BACKEND_UNAVAILABLE');
  expect(error.cause).toMatchObject({ name: 'RuntimeError' });

  expect(picnic.verify(picnic.sign(message, secretKey), message, publicKey)).toBe(true);
  expect(memories).toHaveLength(2);
  expect(new Uint8Array(memories[0].buffer).every((byte) => byte === 0)).toBe(true);
});

test('nothing signs or verifies with constants that were drawn wrongly', () => {
  const generated = readFileSync('core/c/picnic/instances.generated.h', 'utf8');
  const [, firstLine] = generated.match(/LOWMC_128_20.*\n.*\n(.*),/);
  const bytes = moduleBytes('simd');
  const discarded = bytes.indexOf(Uint8Array.from(firstLine.split(',').slice(1), Number));
  expect(discarded).toBeGreaterThan(0);
  bytes[discarded]++;
  const picnic = createPicnic({ module: new WebAssembly.Module(bytes) });

  for (const call of [
    () => picnic.keygen(),
    () => picnic.getPublicKey(secretKey),
    () => picnic.sign(message, secretKey),
    () => picnic.verify(signature, message, publicKey),
  ]) {
    expectError(call, 'ERR_BACKEND_UNAVAILABLE', /constants/);
  }
  expect(picnic.keygen('picnic-L1-full').publicKey).toHaveLength(35);
});
