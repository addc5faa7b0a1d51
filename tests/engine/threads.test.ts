/** What returns a promise goes to other threads when calls overlap, and gives the same results. */

import { createHook } from 'node:async_hooks';
import { getEventListeners } from 'node:events';
import { keygen, verify } from 'picnic-pq';
import { signDocument, verifyDocument } from 'picnic-pq/document';
import { subtle } from 'picnic-pq/webcrypto';
import { fastestEngine } from '../../ts/src/engine/choose.ts';
import { signWith } from '../../ts/src/operations/sign.ts';
import { hex, sampleBytes, sets, withBitsFlipped } from '../support/helpers.ts';
import { describeWithTool } from '../support/prerequisites.ts';
import { name, seed, seededPair } from '../webcrypto/support.ts';

const { secretKey, publicKey } = keygen(name, { seed });
/** More than can be under way at once, so that some wait. */
const CALLS = Array.from({ length: 40 }, (_, at) => at);

async function handedOverDuring(work: () => Promise<unknown>): Promise<number> {
  let jobs = 0;
  const hook = createHook({
    init(_id, type) {
      jobs += Number(type === 'picnic-pq');
    },
  }).enable();
  await work().finally(() => hook.disable());
  return jobs;
}

describeWithTool('cc', 'with the addon', () => {
  test('calls that overlap are handed over, and calls in a row hardly ever', async () => {
    const { privateKey } = await seededPair();
    const signOne = () => subtle.sign(name, privateKey, seed);
    const atOnce = await handedOverDuring(() => Promise.all(CALLS.map(signOne)));
    expect(atOnce).toBeGreaterThanOrEqual(CALLS.length - 1);

    const inARow = await handedOverDuring(async () => {
      for (let call = 0; call < 512; call++) {
        await signOne();
      }
    });
    expect(inARow).toBe(2);
  });

  test('the slices of a lone document do not count as calls that overlap', async () => {
    const document = new Uint8Array(2 ** 22);
    expect(await handedOverDuring(() => signDocument(document, { secretKey }))).toBeLessThan(2);
  });

  test('large messages are copied only up to a limit', async () => {
    const pair = await seededPair();
    const message = new Uint8Array(30 * 2 ** 20);
    const refuseOne = () => subtle.verify(name, pair.publicKey, seed, message);
    expect(await handedOverDuring(() => Promise.all(CALLS.map(refuseOne)))).toBe(2);
  });

  test.each(sets)('$name signs the same bytes on another thread', async (set) => {
    const pair = keygen(set.name, { seed });
    const engine = fastestEngine();
    const options = { extraEntropy: false, context: seed } as const;
    const expected = signWith(engine, seed, pair.secretKey, options);
    const results = [0, 1].map(() => signWith(engine.concurrent, seed, pair.secretKey, options));
    expect(results[1]).toBeInstanceOf(Promise);
    expect((await Promise.all(results)).map(hex)).toEqual([hex(expected), hex(expected)]);
  });

  test('a change to an input after the call changes no signature and no verdict', async () => {
    const pair = await seededPair();
    const messages = CALLS.map((at) => sampleBytes(`message ${at}`, 100));
    const reused = new Uint8Array(100);
    const signatures = await Promise.all(
      messages.map((message) => {
        reused.set(message);
        return subtle.sign(name, pair.privateKey, reused);
      }),
    );
    for (const at of CALLS) {
      expect(verify(signatures[at], messages[at], publicKey)).toBe(true);
    }

    const verdicts = CALLS.map((at) => {
      reused.set(at % 3 === 0 ? withBitsFlipped(messages[at], at) : messages[at]);
      return subtle.verify(name, pair.publicKey, signatures[at], reused);
    });
    reused.fill(0);
    expect(await Promise.all(verdicts)).toEqual(CALLS.map((at) => at % 3 !== 0));
  });

  test("a job's failure is its own error, and frees its place", async () => {
    const { concurrent } = fastestEngine();
    const damaged = withBitsFlipped(secretKey, 1);
    const outcomes = await Promise.allSettled(
      CALLS.map(async (at) => signWith(concurrent, seed, at % 2 ? damaged : secretKey)),
    );
    expect(outcomes.map((outcome) => outcome.reason?.code)).toEqual(
      CALLS.map((at) => (at % 2 ? 'ERR_INVALID_KEY' : undefined)),
    );
  });

  test('the copies of a key that waited are wiped', async () => {
    const { concurrent, core } = fastestEngine();
    const handedOver = jest.fn(core.signOnThread);
    const { concurrently } = await import('../../ts/src/engine/native/threads.ts');
    const watched = concurrently(fastestEngine(), { ...core, signOnThread: handedOver });
    const ahead = CALLS.map(() => signWith(concurrent, seed, secretKey));
    await Promise.all([...ahead, signWith(watched, seed, secretKey)]);

    const [key, _output, entropy] = handedOver.mock.calls[0];
    expect([...key, ...entropy]).toEqual(Array(secretKey.length + 32).fill(0));
  });

  describe('documents at once', () => {
    const documents = CALLS.map((at) => sampleBytes(`document ${at}`, 40_000 * (1 + (at % 9))));
    let signatures: Uint8Array[];
    beforeAll(async () => {
      signatures = await Promise.all(documents.map((each) => signDocument(each, { secretKey })));
    });

    test('have the digests that they have alone, and each its own verdict', async () => {
      for (const at of CALLS) {
        await verifyDocument(documents[at], signatures[at], { publicKey });
      }
      const outcomes = await Promise.allSettled(
        CALLS.map((at) => verifyDocument(documents[at], signatures[at & ~1], { publicKey })),
      );
      expect(outcomes.map((outcome) => outcome.reason?.code)).toEqual(
        CALLS.map((at) => (at % 2 ? 'ERR_DOCUMENT_CHANGED' : undefined)),
      );
    });

    test('an abort in mid-flight rejects those calls alone', async () => {
      const controller = new AbortController();
      const calls = CALLS.map((at) =>
        signDocument(documents[at], { secretKey, signal: at % 2 ? controller.signal : undefined }),
      );
      await calls[0];
      expect(getEventListeners(controller.signal, 'abort')).toHaveLength(1);
      controller.abort();
      const outcomes = await Promise.allSettled(calls);
      expect(outcomes[CALLS.length - 1].reason?.name).toBe('AbortError');
      for (const at of CALLS.filter((each) => each % 2 === 0)) {
        await verifyDocument(documents[at], outcomes[at].value, { publicKey });
      }
    });

    test('one that is detached while it waits is not signed as empty', async () => {
      const doomed = new Uint8Array(100_000);
      const calls = [...documents, doomed].map((each) => signDocument(each, { secretKey }));
      await new Promise(setImmediate);
      structuredClone(doomed.buffer, { transfer: [doomed.buffer] });
      const outcomes = await Promise.allSettled(calls);
      expect(outcomes.at(-1).reason?.code).toBe('ERR_INVALID_ARGUMENT');
    });
  });
});
