const picnic = require('picnic-pq');
const roundTrip = require('./round-trip.cjs');

test('signs and verifies', () => {
  expect(roundTrip(picnic)).toMatchObject({ valid: true, errorCode: 'ERR_INVALID_KEY' });
});

test("accepts a Buffer, which comes from outside Jest's realm", () => {
  const { secretKey, publicKey } = picnic.keygen('picnic-L1-FS', { seed: Buffer.alloc(32) });
  const message = Buffer.from('a message');
  expect(picnic.verify(picnic.sign(message, secretKey), message, publicKey)).toBe(true);
});
