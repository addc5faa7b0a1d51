/** `npm run bench -- lowmc`: the kit's figures beside the papers'. docs/research/lowmc.md explains them. */

import { runBenchmark } from './command.ts';
import { printMethods, printSigning } from './lowmc/ciphers.ts';
import { printLayers, printXorCounts } from './lowmc/layers.ts';
import { printConstants } from './lowmc/sizes.ts';

await runBenchmark({ suite: 'lowmc', flags: ['seconds'] }, async (options) => {
  const milliseconds = options.millisecondsPerComparison;
  await printMethods(milliseconds);
  await printLayers(milliseconds);
  printXorCounts();
  printConstants();
  await printSigning(milliseconds);
});
