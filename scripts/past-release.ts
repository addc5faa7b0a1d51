/** A release, built from git history, for tests and benchmarks to hold today's code against. */

import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const FIRST_RELEASE = '05b0767';
export const LAST_RELEASE = '8238bc0';

/** A shallow clone, or a copy without git, lacks it. */
export function hasReleasedCommit(commit: string): boolean {
  return spawnSync('git', ['cat-file', '-e', commit]).status === 0;
}

/** Runs its own build once, and gives its folder. It finds its tools and dependencies among ours. */
export function buildReleased(commit: string, script: 'build' | 'prepare' = 'build'): string {
  const folder = resolve('build/released', commit, script);
  const doneMark = join(folder, 'built');
  // The first release used version 1 of `@noble/hashes`, which is installed under another name.
  const oldHashes = 'build/released/node_modules/@noble/hashes';
  cpSync('node_modules/noble-hashes-v1', oldHashes, { recursive: true, force: false });
  if (!existsSync(doneMark)) {
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    const input = execFileSync('git', ['archive', commit], { maxBuffer: 2 ** 28 });
    execFileSync('tar', ['-x', '--exclude=tests'], { cwd: folder, input });
    // Compilers differ by more than the changes that a benchmark looks for.
    if (script === 'prepare' && existsSync('.toolchain')) {
      symlinkSync(resolve('.toolchain'), join(folder, '.toolchain'));
    }
    execFileSync('npm', ['run', '--silent', script], { cwd: folder, stdio: ['ignore', 2, 2] });
    writeFileSync(doneMark, '');
  }
  return folder;
}
