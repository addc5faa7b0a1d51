import { keygen, sign } from 'picnic-pq';
import { backendsAccepting, everyBackend } from '../support/backends.ts';
import { describeWithCrate } from '../support/crate.ts';
import { sampleBytes, sets } from '../support/helpers.ts';

describeWithCrate('the crate picnic-bindings', (crate) => {
  test.each(sets)("$name: each side verifies the other's signatures", async ({ name, level }) => {
    const { secretKey, publicKey } = keygen(name, { seed: sampleBytes(name, 32) });
    const message = sampleBytes('message', 100);
    const hedged = sign(message, secretKey, {
      extraEntropy: sampleBytes('entropy', 24 + 8 * level),
    });
    expect(await crate().verify(hedged, message, publicKey)).toBe(true);
    expect(await crate().verify(hedged, message.subarray(1), publicKey)).toBe(false);

    const theirs = await crate().sign(message, secretKey);
    expect(backendsAccepting(theirs, message, publicKey)).toHaveLength(everyBackend.length);
  });
});
