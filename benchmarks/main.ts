/** `npm run bench`: times the package beside the Rust crate. docs/performance.md has the method. */

import { cpus } from 'node:os';
import { backendContender, crateContender, OPERATIONS, workloadFor } from './contenders.ts';
import { fastestTimes } from './measure.ts';
import { type Options, parseOptions, USAGE } from './options.ts';
import { Peer } from './peer/client.ts';
import { tableHead, tableRow } from './table.ts';

async function compare(peer: Peer, { sets, backends, secondsPerRow }: Options): Promise<void> {
  const contenders = [crateContender(peer), ...backends.map(backendContender)];

  console.log(`${cpus()[0]?.model.trim() ?? process.arch}, Node ${process.versions.node}`);
  console.log('Time for one operation, and speed-up over the crate picnic-bindings.\n');
  console.log(tableHead(contenders.map((contender) => contender.name)));

  for (const set of sets) {
    const workload = workloadFor(set);
    for (const operation of OPERATIONS) {
      const timers = contenders.map((contender) => contender[operation](workload));
      console.log(tableRow(set, operation, await fastestTimes(timers, 1000 * secondsPerRow)));
    }
  }
}

async function main(): Promise<void> {
  const options = parseOptions(process.argv.slice(2));
  if (options.help) {
    console.log(USAGE);
    return;
  }

  console.error('Building the crate with Cargo; the first time takes about a minute.');
  const peer = await Peer.start();
  try {
    await compare(peer, options);
  } finally {
    peer.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
