/** Verifies one batch on this thread and in the pool, in turns. */

import type { KeyPair, Picnic } from 'picnic-pq';
import type { Pool } from 'picnic-pq/pool';
import { median } from '../measure.ts';
import { signedItems, timeVerdicts } from './verdicts.ts';

const BATCH_ITEMS = 500;
const MINIMUM_ROUNDS = 3;

export async function compareBatch(
  picnic: Picnic,
  pool: Pool,
  keys: KeyPair,
  seconds: number,
): Promise<string> {
  const items = await signedItems(pool, keys, BATCH_ITEMS);
  const onThisThread = () =>
    items.map(({ signature, message, publicKey }) => picnic.verify(signature, message, publicKey));

  const alone: number[] = [];
  const pooled: number[] = [];
  const deadline = performance.now() + 1000 * seconds;
  while (alone.length < MINIMUM_ROUNDS || performance.now() < deadline) {
    alone.push(await timeVerdicts(onThisThread));
    pooled.push(await timeVerdicts(() => pool.verifyBatch(items)));
  }

  const row = (name: string, pick: (times: number[]) => number) => {
    const [one, many] = [pick(alone), pick(pooled)];
    return `| ${name} | ${one.toFixed(0)} ms | ${many.toFixed(0)} ms | ${(one / many).toFixed(2)}x |`;
  };
  return [
    `| verifying ${BATCH_ITEMS} signatures | one thread | ${pool.size} workers | speed-up |`,
    '|---|--:|--:|--:|',
    row(`fastest of ${alone.length} runs`, (times) => Math.min(...times)),
    row('median', median),
  ].join('\n');
}
