/** Revocation lists of growing size. Time is in proportion if the cost of an entry stays level. */

import { keygen } from 'picnic-pq';
import { createCrl, readCrl, verifyCertificate } from 'picnic-pq/x509';
import { crlBy, manyEntries } from '../../tests/formats/support/crls.ts';
import { certify, certifyCa, picnicKey } from '../../tests/formats/support/holders.ts';
import { asyncTimerFor, fastestTimes, timerFor } from '../measure.ts';
import type { Options } from '../options.ts';
import { formatTime, startTable } from '../table.ts';

const SIZES = [1000, 10_000, 100_000];

export async function printListCosts({ sets, millisecondsPerComparison }: Options): Promise<void> {
  const titles = ['readCrl', 'verifyCertificate', 'createCrl, renewing'];
  const printRow = startTable(['set', 'entries'], ['size', ...titles], { figure: 26 });
  for (const set of sets) {
    const keys = keygen(set);
    const root = certifyCa('Root', picnicKey(keys));
    const leaf = certify('Leaf', picnicKey(keygen(set)), root);
    const issuing = { issuer: root.certificate, secretKey: keys.secretKey };
    for (const size of SIZES) {
      const list = crlBy(root, { entries: [manyEntries(size, { reason: 'superseded' })] });
      const trusting = { trust: [root.certificate], crls: [list] };
      const timers = [
        timerFor(() => readCrl(list)),
        asyncTimerFor(() => verifyCertificate(leaf.certificate, trusting)),
        asyncTimerFor(() => createCrl({ ...issuing, previous: list })),
      ];
      const times = (await fastestTimes(timers, millisecondsPerComparison)).map(
        (time) => `${formatTime(time)} (${((1000 * time) / size).toFixed(2)} µs each)`,
      );
      printRow(
        [set, size.toLocaleString('en')],
        [`${Math.round(list.length / 1000)} KB`, ...times],
      );
    }
  }
}
