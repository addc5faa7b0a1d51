/**
 * `npm run check -- rejections [PATTERN]`: removes each rejection in the verifiers in turn, in a
 * copy of the project, and expects a test to fail. A pattern chooses some by their `file:line`.
 */

import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { findRemovals, readVerifiers } from './removals.ts';

/** Jest's arguments, quickest first. */
const TEST_RUNS = [
  ['tests/core/dishonest-picnic3'],
  ['tests/core/(tampering|dishonest-zkbpp)', '-t', 'L1-full|picnic3-L1'],
  ['tests/hardening/native', '-t', 'sanitizers'],
];

/** What a removal leaves unused must not fail a build, which would pass for a failed test. */
const NO_WARNINGS = '#pragma clang diagnostic ignored "-Weverything"\n';

const chosen = new RegExp(process.argv[2] ?? '');
const removals = findRemovals(readVerifiers()).filter(({ place }) => chosen.test(place));
if (removals.length === 0) {
  throw new Error(`No rejection is at a place that matches ${chosen}.`);
}

const copy = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
process.on('exit', () => rmSync(copy, { recursive: true }));
for (const path of [
  'benchmarks/peer/client.ts',
  'core',
  'scripts',
  'tests',
  'ts',
  'wasm',
  'jest.config.js',
  'package.json',
]) {
  cpSync(path, join(copy, path), { recursive: true });
}
for (const path of ['node_modules', '.toolchain']) {
  symlinkSync(resolve(path), join(copy, path));
}
// The tests' setup builds the addon, and only the host's is needed.
const manifest = readFileSync('package.json', 'utf8').replace(' --prebuilt', '');
writeFileSync(join(copy, 'package.json'), manifest);

function runInCopy(command: string, args: string[]): boolean {
  const env = { ...process.env, CFLAGS: '-O1 -w', CI: 'true' };
  return spawnSync(command, args, { cwd: copy, env, stdio: 'ignore' }).status === 0;
}

function firstFailingRun(): string[] | undefined {
  if (!runInCopy('node_modules/.bin/tsx', ['scripts/build-addon.ts'])) {
    throw new Error('The changed core does not compile.');
  }
  return TEST_RUNS.find((args) => !runInCopy('node_modules/.bin/jest', args));
}

if (firstFailingRun()) {
  throw new Error('The tests fail even with nothing removed.');
}
for (const { file, place, changedSource } of removals) {
  writeFileSync(join(copy, file), NO_WARNINGS + changedSource);
  const failing = firstFailingRun();
  console.log(`${place} ${failing ? `fails ${failing[0]}` : 'IS NOT TESTED'}`);
  process.exitCode ||= failing ? 0 : 1;
  cpSync(file, join(copy, file));
}
