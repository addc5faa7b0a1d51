import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { signJws } from 'picnic-pq/jws';
import { Peer } from '../../../benchmarks/peer/client.ts';
import { flipBit } from '../../model/bytes.ts';
import { kkwSets } from '../../model/parameters.ts';
import { sampleBytes, sets } from '../../support/helpers.ts';
import { describeWithTool } from '../../support/prerequisites.ts';
import { backends, expectVerdict } from '../support/implementations.ts';
import { digestOf, fixedKeys, fixedMessage } from '../support/inputs.ts';
import { computeDigests, readRecordedDigests } from '../support/recorded-digests.ts';
import { messagesByShape } from '../support/tree-shapes.ts';

const CARGO_BUILD_TIMEOUT_MILLISECONDS = 600_000;

describeWithTool('cargo', 'agreement with the crate picnic-bindings', () => {
  let peer: Peer;
  beforeAll(async () => {
    peer = await Peer.start();
  }, CARGO_BUILD_TIMEOUT_MILLISECONDS);
  afterAll(() => peer?.close());

  test.each(kkwSets)('$name agrees on every irregular shape of its trees', async (set) => {
    const { secretKey, publicKey } = fixedKeys(set.name);
    for (const [shape, message] of messagesByShape(set)) {
      const theirs = await peer.sign(message, secretKey);
      expectVerdict(true, shape, theirs, message, publicKey);
      for (const { backend, sign } of backends) {
        const digest = digestOf(sign(message, secretKey, { extraEntropy: false }));
        expect({ backend, shape, digest }).toEqual({ backend, shape, digest: digestOf(theirs) });
      }
      expect(await peer.verify(theirs, message, publicKey)).toBe(true);
    }
  });

  test.each(sets)("verifies a token's signature under $name", async ({ name }) => {
    const { secretKey, publicKey } = fixedKeys(name);
    const token = await signJws({ pay: 10 }, { secretKey, type: 'a', expiresIn: 60 });
    const end = token.lastIndexOf('.');
    const signature = Buffer.from(token.slice(end + 1), 'base64url');
    expect(await peer.verify(signature, Buffer.from(token.slice(0, end)), publicKey)).toBe(true);
  });

  describe.each(sets)('$name', ({ name }) => {
    const seed = sampleBytes('agreement', 32);
    const message = fixedMessage(100);
    const otherMessage = flipBit(message, 0);

    test('the recorded digests are those of the crate', async () => {
      const digests = await computeDigests(name, (bytes, key) => peer.sign(bytes, key));
      expect(readRecordedDigests()[name]).toEqual(digests);
    });

    test.each(backends)('the crate verifies a hedged signature by $backend', async (picnic) => {
      const { secretKey, publicKey } = picnic.keygen(name, { seed });
      const signature = picnic.sign(message, secretKey);
      expect(await peer.verify(signature, message, publicKey)).toBe(true);
      expect(await peer.verify(signature, otherMessage, publicKey)).toBe(false);
    });

    test('every backend verifies a signature by the crate', async () => {
      const { secretKey, publicKey } = backends[0].keygen(name, { seed });
      const signature = await peer.sign(message, secretKey);
      expectVerdict(true, 'the signed message', signature, message, publicKey);
      expectVerdict(false, 'another message', signature, otherMessage, publicKey);
    });
  });
});
