/**
 * `npm run check -- rejections [PATTERN]`: removes each rejection in the verifiers in turn, in a copy
 * of the project, and expects a test to fail. A pattern chooses some by their `file:line`.
 */

import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { filesUnder } from '../../scripts/c/core.ts';

/** How a rejection is written, and what it is replaced by. */
const REMOVALS: [RegExp, string][] = [
  [/return false;/g, ';'],
  [/return PICNIC_(MALFORMED_KEY|BAD_CONSTANTS);/g, ';'],
  [/return (equal_bytes\(|signature\.length ==|padding ==|all_match)/g, 'return true || $1'],
  [/encoded\.length != field_offset\(set, fields\)|encoded\.data\[0\] != set->id/g, 'false'],
];

/** Jest's arguments, quickest first. */
const TEST_RUNS = [
  ['tests/core/dishonest-picnic3'],
  ['tests/core/(tampering|dishonest-zkbpp)', '-t', 'L1-full|picnic3-L1'],
  ['tests/hardening/native', '-t', 'sanitizers'],
];

const copy = mkdtempSync(join(tmpdir(), 'picnic-pq-'));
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
  if (!runInCopy('npm', ['run', 'build:addon'])) {
    throw new Error('The changed core does not compile.');
  }
  return TEST_RUNS.find((args) => !runInCopy('node_modules/.bin/jest', args));
}

if (firstFailingRun()) {
  throw new Error('The tests fail even with nothing removed.');
}
for (const file of filesUnder('core/c/picnic', /\.c$/)) {
  const source = readFileSync(file, 'utf8');
  for (const [pattern, replacement] of REMOVALS) {
    for (const { 0: text, index } of source.matchAll(pattern)) {
      const before = source.slice(0, index);
      const place = `${file}:${before.split('\n').length}`;
      if (!new RegExp(process.argv[2] ?? '').test(place)) {
        continue;
      }
      const after = source.slice(index + text.length);
      // What a removal leaves unused must not fail the build, which would pass for a failed test.
      const quiet = '#pragma GCC diagnostic ignored "-Wunused-function"\n';
      writeFileSync(join(copy, file), quiet + before + text.replace(pattern, replacement) + after);
      const failing = firstFailingRun();
      console.log(`${place} ${failing ? `fails ${failing[0]}` : 'IS NOT TESTED'}`);
      process.exitCode ||= failing ? 0 : 1;
    }
  }
  writeFileSync(join(copy, file), source);
}
rmSync(copy, { recursive: true });
