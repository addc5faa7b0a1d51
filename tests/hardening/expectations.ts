import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { availableBackends } from 'picnic-pq';

export const VALGRIND_OPTIONS = ['--quiet', '--error-exitcode=9'];

export const run = (program: string, ...args: string[]) =>
  spawnSync(program, args, { encoding: 'utf8' });

/** A program that passes says nothing but the backends that it went through. */
export function expectToPass(program: string, ...args: string[]): void {
  const { status, stdout, stderr } = run(program, ...args);
  const backends = stdout
    .split('\n')
    .filter(Boolean)
    .map((name) => `native-${name}`);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(backends).toEqual(availableBackends().filter((name) => name.startsWith('native')));
}

/** The source files that have a division instruction, which Valgrind does not watch. */
export function filesThatDivide(program: string): string[] {
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  const files = spawnSync('objdump', ['-d', '-l', program], options)
    .stdout.split(/^(?=\/.*:\d+)/m)
    .filter((sourceLine) => /\t[isu]?div[bwlq]?\s/.test(sourceLine))
    .map((sourceLine) => basename(sourceLine.replace(/:[\s\S]*/, '')));
  return [...new Set(files)].sort();
}
