/** Times contenders against each other on each set, and prints the table in the last pass. */

import type { ParameterSetName } from 'picnic-pq';
import { type Contender, OPERATIONS, type Operation, workloadFor } from './contenders.ts';
import { fastestTimes } from './measure.ts';
import type { Options } from './options.ts';
import { SPEED_UP_WIDTH, startTable, timesWithSpeedUps } from './table.ts';

export interface Comparison {
  readonly set: ParameterSetName;
  /** For one operation, by the contender's name. */
  readonly milliseconds: Record<Operation, Record<string, number>>;
}

/** A shared machine can be busy for many seconds, so a row's time is spread over the whole run. */
const VISIT_MILLISECONDS = 1500;

/** The first contender is the one that the others are compared with. */
export async function compare(contenders: Contender[], options: Options): Promise<Comparison[]> {
  const names = contenders.map((contender) => contender.name);
  const printRow = startTable(['set', 'operation'], names, { figure: SPEED_UP_WIDTH });
  const comparisons = options.sets.map(
    (set): Comparison => ({ set, milliseconds: { sign: {}, verify: {} } }),
  );

  const passes = Math.ceil(options.millisecondsPerComparison / VISIT_MILLISECONDS);
  for (let pass = 1; pass <= passes; pass++) {
    for (const { set, milliseconds } of comparisons) {
      const workload = workloadFor(set);
      for (const operation of OPERATIONS) {
        const timers = contenders.map((contender) => contender[operation](workload));
        const times = await fastestTimes(timers, options.millisecondsPerComparison / passes);
        const fastest = milliseconds[operation];
        for (const [at, name] of names.entries()) {
          fastest[name] = Math.min(times[at], fastest[name] ?? times[at]);
        }
        if (pass === passes) {
          printRow([set, operation], timesWithSpeedUps(Object.values(fastest)));
        }
      }
    }
  }
  return comparisons;
}

export function speedUp(
  { milliseconds }: Comparison,
  operation: Operation,
  contender: string,
  baseline: string,
): number {
  return milliseconds[operation][baseline] / milliseconds[operation][contender];
}
