/** Times contenders against each other on each set, and prints the table as it goes. */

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

/** The first contender is the one that the others are compared with. */
export async function compare(contenders: Contender[], options: Options): Promise<Comparison[]> {
  const names = contenders.map((contender) => contender.name);
  const printRow = startTable(['set', 'operation'], names, { figure: SPEED_UP_WIDTH });

  const comparisons: Comparison[] = [];
  for (const set of options.sets) {
    const workload = workloadFor(set);
    const milliseconds: Comparison['milliseconds'] = { sign: {}, verify: {} };
    for (const operation of OPERATIONS) {
      const timers = contenders.map((contender) => contender[operation](workload));
      const times = await fastestTimes(timers, options.millisecondsPerComparison);
      printRow([set, operation], timesWithSpeedUps(times));
      milliseconds[operation] = Object.fromEntries(names.map((name, at) => [name, times[at]]));
    }
    comparisons.push({ set, milliseconds });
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
