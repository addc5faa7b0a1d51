/**
 * `npm run bench -- reading`: what the formats cost beside Picnic, for honest and for hostile
 * files.
 */

import { runBenchmark } from './command.ts';
import { printHostileCosts } from './reading/hostile-costs.ts';
import { printListCosts } from './reading/lists.ts';
import { printOverheads } from './reading/overheads.ts';

await runBenchmark(
  {
    suite: 'reading',
    flags: ['set', 'seconds', 'processes'],
    defaultSets: ['picnic-L1-FS'],
  },
  async (options) => {
    await printOverheads(options);
    await printListCosts(options);
    await printHostileCosts(options);
  },
);
