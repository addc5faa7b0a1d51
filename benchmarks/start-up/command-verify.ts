/** `picnic-pq verify` on a small file, from the start of its process to the end. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ParameterSetName } from 'picnic-pq';
import { median } from '../measure.ts';
import { formatTime, SPEED_UP_WIDTH, startTable } from '../table.ts';

const MANIFEST = new URL('../../package.json', import.meta.url);
const { bin } = JSON.parse(readFileSync(MANIFEST, 'utf8'));
const COMMAND = fileURLToPath(new URL(bin['picnic-pq'], MANIFEST));

/** CommonJS, as it is the faster kind to start. */
const EMPTY_SCRIPT = 'empty.cjs';

/** Node reads these certificates at every start, which would add the same long wait to both. */
const { NODE_EXTRA_CA_CERTS: _, ...ENVIRONMENT } = process.env;

export function compareCommand(sets: readonly ParameterSetName[], processes: number): void {
  console.log('\nMedian time for a whole process, and its multiple of an empty script.');
  const printRow = startTable(['set'], ['empty script', 'picnic-pq verify'], {
    figure: SPEED_UP_WIDTH,
  });
  const folder = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
  try {
    for (const set of sets) {
      const { empty, verify } = medianTimes(folder, set, processes);
      printRow(
        [set],
        [formatTime(empty), `${formatTime(verify)} (${(verify / empty).toFixed(2)}x)`],
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function medianTimes(folder: string, set: ParameterSetName, processes: number) {
  function runNode(...args: string[]): number {
    const start = performance.now();
    execFileSync(process.execPath, args, { cwd: folder, env: ENVIRONMENT, stdio: 'pipe' });
    return performance.now() - start;
  }

  const document = `${set}.txt`;
  writeFileSync(join(folder, EMPTY_SCRIPT), '');
  writeFileSync(join(folder, document), 'A document.\n');
  runNode(COMMAND, 'keygen', '--set', set, '--out', set);
  runNode(COMMAND, 'sign', document, '--key', `${set}.key`);

  const rounds = Array.from({ length: processes }, () => ({
    empty: runNode(EMPTY_SCRIPT),
    verify: runNode(COMMAND, 'verify', document, '--key', `${set}.pub`),
  }));
  return {
    empty: median(rounds.map((round) => round.empty)),
    verify: median(rounds.map((round) => round.verify)),
  };
}
