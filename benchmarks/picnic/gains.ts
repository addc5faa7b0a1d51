/** Tables of one contender's speed-up over another, where both were timed in the same run. */

import { type Comparison, speedUp } from '../compare.ts';
import { OPERATIONS } from '../contenders.ts';
import { geometricMean } from '../measure.ts';
import { formatRatio, startTable } from '../table.ts';

export interface Pairing {
  readonly contender: string;
  readonly baseline: string;
}

/** Leaves out a pairing unless both sides were timed, and the table if none is left. */
export function printGains(title: string, comparisons: Comparison[], wanted: Pairing[]): void {
  const timed = comparisons[0].milliseconds.sign;
  const pairings = wanted.filter(
    ({ contender, baseline }) => contender !== baseline && contender in timed && baseline in timed,
  );
  if (pairings.length === 0) {
    return;
  }

  console.log(`\n${title}, as sign / verify.`);
  const contenders = pairings.map(({ contender }) => contender);
  const printRow = startTable(['set'], contenders, { figure: '00.00x / 00.00x'.length });
  for (const comparison of comparisons) {
    const gainsOf = ({ contender, baseline }: Pairing) =>
      OPERATIONS.map((operation) =>
        formatRatio(speedUp(comparison, operation, contender, baseline)),
      ).join(' / ');
    printRow([comparison.set], pairings.map(gainsOf));
  }

  console.log();
  for (const pairing of pairings) {
    console.log(summarise(comparisons, pairing));
  }
}

function summarise(comparisons: Comparison[], { contender, baseline }: Pairing): string {
  const cells = comparisons.flatMap((comparison) =>
    OPERATIONS.map((operation) => ({
      name: `${comparison.set} ${operation}`,
      gain: speedUp(comparison, operation, contender, baseline),
    })),
  );
  const mean = geometricMean(cells.map(({ gain }) => gain));
  const [slowest] = cells.toSorted((a, b) => a.gain - b.gain);
  return (
    `${contender} over ${baseline}: geometric mean ${mean.toFixed(3)}x of ${cells.length} cells; ` +
    `slowest cell ${slowest.gain.toFixed(3)}x (${slowest.name})`
  );
}
