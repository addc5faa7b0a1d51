/** `npm run check -- soak [--calls N]`: mixed calls, direct and pooled, must keep memory level. */

import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { createPicnic, keygen, parameterSets, sign } from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';

const STAGES = 10;
/** The first stages compile code and grow the heaps to their working size. */
const WARM_UP_STAGES = 3;
/** Over 50,000 calls, this is a leak of 400 bytes a call. */
const MOST_GROWTH_MB = 20;

const { values } = parseArgs({ options: { calls: { type: 'string', default: '100000' } } });
const calls = Number(values.calls);
assert(Number.isInteger(calls) && calls > 0, '--calls takes a positive whole number');

const context = Uint8Array.of(1);
const message = new Uint8Array(200);
const cases = Object.keys(parameterSets).map((set) => {
  const keys = keygen(set);
  const damagedKey = keys.secretKey.with(1, keys.secretKey[1] ^ 1);
  return { set, ...keys, damagedKey, signature: sign(message, keys.secretKey, { context }) };
});
const direct = [createPicnic(), createPicnic({ backend: 'wasm-simd' })];
const pools = [createPool({ size: 1 }), createPool({ size: 1, backend: 'wasm-simd' })];
const callers = [...direct, ...pools];

type Caller = (typeof callers)[number];
const CALLS: ((caller: Caller, inputs: (typeof cases)[number]) => Promise<unknown>)[] = [
  async (caller, { secretKey }) => caller.sign(message, secretKey),
  async (caller, { signature, publicKey }) =>
    assert(await caller.verify(signature, message, publicKey, { context })),
  async (caller, { signature, publicKey }) =>
    assert(!(await caller.verify(signature.subarray(1), message, publicKey))),
  (caller, { damagedKey }) =>
    assert.rejects(async () => caller.sign(message, damagedKey), { code: 'ERR_INVALID_KEY' }),
  async (caller, { set, secretKey }) => {
    if ('keygen' in caller) {
      return caller.keygen(set);
    }
    const controller = new AbortController();
    const signing = caller.signBatch([message], secretKey, { signal: controller.signal });
    controller.abort();
    return assert.rejects(signing, { name: 'AbortError' });
  },
];

async function residentMegabytes(): Promise<number> {
  (globalThis.gc as () => void)();
  await setTimeout(100);
  return process.memoryUsage.rss() / 1e6;
}

const sizes: number[] = [];
let done = 0;
for (let stage = 1; stage <= STAGES; stage++) {
  for (let turn = 0; done < (stage * calls) / STAGES; turn++) {
    // Every set comes up, but mostly the quick default. The counts share no factor, so each set
    // meets each call.
    const inputs = turn % 7 === 0 ? cases[(turn / 7) % cases.length] : cases[0];
    await Promise.all(callers.map((caller) => CALLS[turn % CALLS.length](caller, inputs)));
    done += callers.length;
  }
  sizes.push(await residentMegabytes());
  console.log(`${done} calls: ${sizes[stage - 1].toFixed(0)} MB`);
}

assert(
  pools.every(({ mode }) => mode === 'workers'),
  'the pools had workers',
);
// The workers' heaps rise and fall between collections, so the lowest sizes are compared.
const growth =
  Math.min(...sizes.slice(-3)) - Math.min(...sizes.slice(WARM_UP_STAGES - 1, WARM_UP_STAGES + 2));
assert(growth < MOST_GROWTH_MB, `memory grew by ${growth.toFixed(0)} MB`);
