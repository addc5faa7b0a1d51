/** What the package does wherever it works. */

import { appendFileSync, existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findTool } from '../../support/prerequisites.ts';
import { FORMATS_WORK, HOST_ADDON, inConsumer, inWorkspace, WORKS } from './project.ts';

/** Packing builds one if there is `cc`. Without it, zig or an earlier build may have left one. */
const hasAddon = findTool('cc') !== undefined || existsSync(inConsumer(HOST_ADDON));

/** The backend where the addon can be reached. */
export const FASTEST = hasAddon ? expect.stringMatching(/^native-/) : 'wasm-simd';

/** What consumer/pool/round-trip.mjs reports wherever the pool works. */
export const poolWorks = (mode: 'workers' | 'inline') => ({
  verdicts: [false, true, false, false],
  validOnMainThread: true,
  errorCode: 'ERR_INVALID_KEY',
  mode,
});

/** What consumer/pool/survive-death.mjs reports. */
export const SURVIVES_DEATH = { outcomes: ['ERR_WORKER_FAILED', 'signed'], mode: 'workers' };

/** What consumer/runtimes/entries.mjs reports wherever the package works. */
export const everyEntryWorks = (backend: unknown, mode: 'workers' | 'inline') => ({
  root: { ...WORKS, backend },
  verify: { ...WORKS, backend: 'wasm-simd' },
  pool: poolWorks(mode),
  formats: FORMATS_WORK,
  jws: { buyer: 'Alice', asOtherType: 'ERR_TOKEN_MISMATCH' },
  lowmc: '80,162,93',
  lattice: true,
});

/** Makes a key, signs and verifies, given a way to run the command that throws if it fails. */
export function expectCommandToWork(runCommand: (...args: string[]) => string): void {
  const folder = mkdtempSync(inWorkspace('command-'));
  const key = join(folder, 'alice');
  const file = join(folder, 'report.txt');
  const verify = () => runCommand('verify', file, '--key', `${key}.pub`);
  writeFileSync(file, 'Quarterly figures');

  runCommand('keygen', '--out', key);
  runCommand('sign', file, '--key', `${key}.key`);
  expect(verify).not.toThrow();

  appendFileSync(file, ', revised');
  expect(verify).toThrow('ERR_DOCUMENT_CHANGED');
}
