/** What a batch gains on one worker over single calls, whose challenge hashes cannot share lanes. */

import type { ParameterSetName, Picnic } from 'picnic-pq';
import { createPool, type Pool } from 'picnic-pq/pool';
import { median } from '../measure.ts';
import { startTable } from '../table.ts';
import { signedItems, timeVerdicts } from './verdicts.ts';

const BATCH_ITEMS = 64;
const MINIMUM_ROUNDS = 5;

export async function compareLanes(
  picnic: Picnic,
  sets: ParameterSetName[],
  seconds: number,
): Promise<void> {
  const pool = createPool({ size: 1, backend: picnic.backend });
  console.log(`Median milliseconds a signature, of ${BATCH_ITEMS}. The pool has one worker.`);
  const printRow = startTable(
    ['set'],
    ['verifyBatch', 'pool.verify', 'speed-up', 'plain verify', 'speed-up'],
  );
  for (const set of sets) {
    const [batch, queued, plain] = await medianTimes(picnic, pool, set, seconds);
    const beside = (time: number) => [time.toFixed(3), `${(time / batch).toFixed(2)}x`];
    printRow([set], [batch.toFixed(3), ...beside(queued), ...beside(plain)]);
  }
  await pool.close();
  if (pool.mode !== 'workers') {
    throw new Error('No worker started, so these figures say nothing about the pool.');
  }
}

async function medianTimes(
  picnic: Picnic,
  pool: Pool,
  set: ParameterSetName,
  seconds: number,
): Promise<number[]> {
  const items = await signedItems(pool, picnic.keygen(set), BATCH_ITEMS);
  const contenders = [
    () => pool.verifyBatch(items),
    () =>
      Promise.all(items.map((item) => pool.verify(item.signature, item.message, item.publicKey))),
    () => items.map((item) => picnic.verify(item.signature, item.message, item.publicKey)),
  ];
  const times = contenders.map((): number[] => []);
  const deadline = performance.now() + 1000 * seconds;
  for (let round = 0; round < MINIMUM_ROUNDS || performance.now() < deadline; round++) {
    for (const [index, contender] of contenders.entries()) {
      times[index].push((await timeVerdicts(contender)) / BATCH_ITEMS);
    }
  }
  return times.map(median);
}
