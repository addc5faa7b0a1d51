/** `npm run bench -- pool`: times the pool beside one thread. docs/reference/performance.md has the method. */

import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { type BackendName, createPicnic, keygen } from 'picnic-pq';
import { createPool } from 'picnic-pq/pool';
import { compareBatch } from './pool/batch.ts';
import { compareService } from './pool/service.ts';

const WORKERS = 2;

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      set: { type: 'string', default: 'picnic-L1-FS' },
      backend: { type: 'string' },
      seconds: { type: 'string', default: '10' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log('Usage: npm run bench -- pool [--set NAME] [--backend NAME] [--seconds N]');
    return;
  }
  const seconds = Number(values.seconds);
  if (!Number.isFinite(seconds) || seconds <= 0) {
    throw new Error(`--seconds takes a positive number, not "${values.seconds}"`);
  }
  const keys = keygen(values.set);
  const picnic = createPicnic({ backend: values.backend as BackendName | undefined });
  const pool = createPool({ size: WORKERS, backend: picnic.backend });

  const processor = cpus()[0]?.model.trim() ?? process.arch;
  console.log(`${processor}, ${availableParallelism()} cores, Node ${process.versions.node}`);
  console.log(`${values.set} on ${picnic.backend}\n`);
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
