import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { availableBackends } from 'picnic-pq';

export const VALGRIND_OPTIONS = ['--quiet', '--error-exitcode=9'];

export const run = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: 'utf8' });

export const NATIVE_BACKENDS = availableBackends().filter((name) => name.startsWith('native'));

/** A program that passes says nothing but the backends that it went through. */
export function expectToPassOn(expected: string[], program: string, ...args: string[]): void {
  const { status, stdout, stderr } = run(program, ...args);
  const backends = stdout
    .split('\n')
    .filter(Boolean)
    .map((name) => `native-${name}`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(backends).toEqual(expected);
}

export function expectToPass(program: string, ...args: string[]): void {
  expectToPassOn(NATIVE_BACKENDS, program, ...args);
}

/** Valgrind's CPU has no AVX-512, and no SHA3. */
export function expectToPassValgrind(program: string): void {
  const backends = NATIVE_BACKENDS.filter((name) => !/avx512|sha3/.test(name));
  expectToPassOn(backends, 'valgrind', ...VALGRIND_OPTIONS, program);
}

/** The source files that have a division instruction, which Valgrind does not watch. */
export function filesThatDivide(program: string, objdump = 'objdump'): string[] {
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const files = spawnSync(objdump, ['-d', '-l', program], options)
    .stdout.split(/^(?=\/.*:\d+)/m)
    .filter((sourceLine) => /\t[isu]?div[bwlq]?\s/.test(sourceLine))
    .map((sourceLine) => basename(sourceLine.replace(/:[\s\S]*/, '')));
  return [...new Set(files)].sort();
}
