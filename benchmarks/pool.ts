/** `npm run bench -- pool`: times the pool beside one thread. docs/reference/performance.md has the method. */

import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { type BackendName, createPicnic, keygen, type ParameterSetName } from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import { compareBatch } from './pool/batch.ts';
import { compareLanes } from './pool/lanes.ts';
import { compareService } from './pool/service.ts';

const WORKERS = 2;

const USAGE = `Usage: npm run bench -- pool [--set NAME]... [--backend NAME] [--seconds N] [--lanes]

The first table, of a batch on one worker, has every set, and --lanes stops after it.
The others have the first set.`;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      set: { type: 'string', multiple: true, default: ['picnic-L1-FS'] },
      backend: { type: 'string' },
      seconds: { type: 'string', default: '10' },
      lanes: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return;
  }
  const seconds = Number(values.seconds);
  if (!Number.isFinite(seconds) || seconds <= 0) {
    throw new Error(`--seconds takes a positive number, not "${values.seconds}"`);
  }
  const sets = values.set as ParameterSetName[];
  const keys = keygen(sets[0]);
  const picnic = createPicnic({ backend: values.backend as BackendName | undefined });

  const processor = cpus()[0]?.model.trim() ?? process.arch;
  console.log(`${processor}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  console.log(`On ${picnic.backend}\n`);
  await compareLanes(picnic, sets, seconds);
  if (values.lanes) {
    return;
  }

  const pool = createPool({ size: WORKERS, backend: picnic.backend });
  console.log(`\n${sets[0]}\n`);
  console.log(`${await compareBatch(picnic, pool, keys, seconds)}\n`);
  console.log(await compareService(picnic, pool, keys, seconds));

  await pool.close();
  if (pool.mode !== 'workers') {
    throw new Error('No worker started, so these figures say nothing about the pool.');
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
