/** `npm run check -- fuzz [--seconds N] [TARGET...]`: runs the libFuzzer targets in turn. */

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { buildProgram, SANITIZER_FLAGS } from './programs.ts';

const LONGEST_INPUTS: Record<string, number> = { keys: 128, zkbpp: 220_000, picnic3: 60_000 };

const FLAGS = [
  ...SANITIZER_FLAGS,
  '-fsanitize=fuzzer-no-link',
  '-fsanitize-coverage-ignorelist=tests/hardening/c/fuzz/untraced.txt',
];

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '10' } },
  allowPositionals: true,
});
assert(/^[1-9]\d*$/.test(values.seconds), '--seconds takes a positive whole number');

for (const target of positionals.length > 0 ? positionals : Object.keys(LONGEST_INPUTS)) {
  const files = ['fuzz/driver.c', `fuzz/${target}.c`];
  const program = buildProgram(`fuzz-${target}`, 'clang', files, FLAGS, {
    linkFlags: ['-fsanitize=fuzzer'],
  });
  const corpus = `build/fuzz/${target}`;
  mkdirSync(corpus, { recursive: true });
  const options = [
    `-max_total_time=${values.seconds}`,
    `-max_len=${LONGEST_INPUTS[target]}`,
    '-artifact_prefix=build/fuzz/',
    '-verbosity=0',
    '-print_final_stats=1',
  ];
  console.log(`Fuzzing ${target} for ${values.seconds} seconds.`);
  if (spawnSync(program, [corpus, ...options], { stdio: 'inherit' }).status !== 0) {
    process.exitCode = 1;
  }
}
